// The map itself. Its nodes are links in reading order, over a drawing of their dependencies.

import { el, fill, svg } from "../dom.js";
import { count, number } from "../format.js";
import { isUnsure } from "../parts/confidence.js";
import { arrange } from "./layout.js";
import { legend } from "./legend.js";
import { nodeElement, showCounts } from "./nodes.js";
import { restingLinks } from "./resting.js";
import { HEAD, route } from "./routing.js";
import { centre } from "./spacing.js";
import { isTile, scaleOf, sizeOf, tile, tintSteps } from "./tiles.js";
import { nameOf, summary } from "./words.js";

const CAPTIONS = {
  users: "Outside, and using what is here",
  used: "Outside, and used here",
  apart: "No dependencies found",
};
const NONE = -1;
// The square that stands for the nodes that are not drawn.
const MORE_SIZE = 28;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Picture {
  #key = el("div");
  #field = el("div.field", { role: "group", "aria-label": "Map" });
  #readout = el("p.readout");
  element = el("section.panel.map", this.#key, this.#field, this.#readout);
  #cycles = el("input", { type: "checkbox", onchange: () => this.#single(NONE) });
  #found;
  #options;
  #resting;
  #boxes = [];
  #layout;
  #ownLinks = svg("g.own");

  /** `options` has `hrefOf(node)`, and `showList(side)` for the nodes that are not drawn. */
  constructor(found, options) {
    [this.#found, this.#options] = [found, options];
    this.#field.addEventListener("keydown", (event) => this.#step(event));
  }

  /** Lay it out for the width that it has in the document, unless that is done already. */
  draw() {
    const width = this.#field.clientWidth;
    if (!width || width === this.#layout?.width) return;
    const { nodes, links, unit } = this.#found;
    const drawn = nodes.filter((node) => node.is_drawn);
    const [scale, steps] = [scaleOf(drawn.filter(isTile), width), tintSteps(drawn.filter(isTile))];
    const focused = this.#focused;
    this.#boxes = drawn.map((node, index) => {
      const size = isTile(node) ? sizeOf(node.lines, scale) : node.side === "inside" && MORE_SIZE;
      const square = isTile(node) ? tile(node, size, steps, unit) : size && el("span.tile", "…");
      const element = nodeElement(this.#found, index, square, this.#behaviour(node, index));
      return { node, size, element };
    });
    fill(
      this.#field,
      this.#boxes.map((box) => box.element),
    );
    for (const box of this.#boxes) {
      const { offsetWidth, offsetHeight } = box.element;
      Object.assign(box, { width: offsetWidth, height: offsetHeight });
      Object.assign(box, { tileHeight: box.size || offsetHeight, size: box.size || offsetWidth });
    }
    this.#resting = restingLinks(this.#found, width);
    const layout = (this.#layout = arrange(this.#boxes, links, this.#resting, width));
    for (const { element, x, y } of this.#boxes) element.style.translate = `${x}px ${y}px`;
    this.#field.style.height = `${layout.height}px`;
    const atRest = svg(
      "g.resting",
      this.#wires(this.#resting, () => ""),
    );
    fill(
      this.#field,
      layout.bands.filter(({ name }) => name in CAPTIONS).map(band),
      svg("svg.links", { "aria-hidden": "true" }, atRest, this.#ownLinks),
      layout.rows.map((row) => row.boxes.map((box) => box.element)),
    );
    fill(this.#key, legend(this.#found, scale, steps, this.#cycles));
    this.#single(NONE);
    this.#boxes[focused]?.element.focus({ preventScroll: true });
  }

  get #focused() {
    return this.#boxes.findIndex((box) => box.element === document.activeElement);
  }

  #behaviour(node, index) {
    const { hrefOf, showList } = this.#options;
    let isFirstTap = false;
    return {
      href: node.kind !== "more" && hrefOf(node),
      onpointerenter: ({ pointerType }) => pointerType !== "touch" && this.#single(index),
      onpointerleave: () => this.#single(this.#focused),
      onfocus: () => this.#single(index),
      onblur: () => this.#single(NONE),
      // A finger cannot hover, so its first tap only singles the node out.
      onpointerdown: ({ pointerType }) => {
        isFirstTap = pointerType === "touch" && this.#focused !== index;
      },
      onclick(event) {
        if (isFirstTap) {
          event.preventDefault();
          event.currentTarget.focus();
        } else if (node.kind === "more") showList(node.side);
        isFirstTap = false;
      },
    };
  }

  #wires(links, classOf) {
    const most = this.#found.links[0]?.strength;
    const wire = ({ link, path, end, heading }) => {
      const weight = Math.sqrt(link.strength / most);
      const [half, back] = [2.6 + 1.8 * weight, -heading * HEAD];
      const classes = [classOf(link), link.closes_cycle && "cycle", isUnsure(link) && "unsure"];
      return svg(
        ["g.wire", ...classes.filter(Boolean)].join("."),
        { "--weight": weight },
        svg("path.line", { d: path }),
        svg("path.head", { d: `M${end.x} ${end.y}l${-half} ${back}h${2 * half}z` }),
      );
    };
    return route(links, this.#boxes, this.#layout).map(wire).reverse();
  }

  /** Show all of one node's links, with their counts. With none, the cycles' if they are asked for. */
  #single(index) {
    const { nodes, links, unit } = this.#found;
    const [node, showsCycles] = [nodes[index], this.#cycles.checked];
    const touches = (link, end) => link.source === end || link.target === end;
    const own = links.filter((l) => (node ? touches(l, index) : showsCycles && l.closes_cycle));
    this.#field.classList.toggle("singled", Boolean(node) || showsCycles);
    fill(
      this.#ownLinks,
      this.#wires(own, (link) => (link.source === index ? "out" : "in")),
    );
    this.#boxes.forEach(({ element }, other) => {
      const ties = own.filter((link) => touches(link, other));
      element.classList.toggle("near", other === index || ties.length > 0);
      showCounts(element, node && other !== index ? ties : [], index);
    });
    const facts = node && summary(node, unit).map((fact) => el("span", fact));
    fill(this.#readout, node ? [el("strong", nameOf(node)), facts] : this.#extentText(own));
  }

  #extentText(cycles) {
    const [shown, all] = [cycles.length || this.#resting.length, this.#found.links.length];
    if (!all) return "No dependencies were found here.";
    const counted = count(all, "arrow");
    if (cycles.length) return `${number(shown)} of ${counted}: those that close a cycle.`;
    if (shown === all) return `${counted}. Point at a tile for its counts.`;
    const which = "strong ones, without most that others imply";
    return `${number(shown)} of ${counted}: ${which}. Point at a tile for all of its own.`;
  }

  #step(event) {
    const from = this.#boxes.find((box) => box.element === event.target);
    if (event.key === "Escape") return this.#single(NONE);
    if (!from || !(event.key in ARROWS) || event.altKey || event.metaKey) return;
    const [across, down] = ARROWS[event.key];
    const boxes = this.#layout.rows[from.row + down]?.boxes ?? [];
    const distance = (box) => Math.abs(centre(box) - centre(from));
    const next = across
      ? boxes[boxes.indexOf(from) + across]
      : boxes.toSorted((a, b) => distance(a) - distance(b))[0];
    if (!next) return;
    event.preventDefault();
    next.element.focus();
  }
}

const band = ({ name, top, bottom }) =>
  el(
    `p.band.${name}`,
    { "--top": `${top}px`, "--height": `${bottom - top}px`, "aria-hidden": "true" },
    CAPTIONS[name],
  );
