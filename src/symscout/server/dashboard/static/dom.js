// Building elements. A string only ever becomes a text node or an attribute's value.

const SVG = "http://www.w3.org/2000/svg";
const isShown = (value) => value !== null && value !== undefined && value !== false;
const shown = (children) => children.flat(Infinity).filter(isShown);

function build(node, classes, parts) {
  const attributes = parts[0]?.constructor === Object ? parts.shift() : {};
  if (classes.length) node.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else if (isShown(value)) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...shown(parts));
  return node;
}

/** `el("a.button", { href, onclick, "--width": 3 }, ...children)`; the object is optional. */
export function el(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag), classes, parts);
}

export function svg(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS(SVG, tag), classes, parts);
}

export function fill(node, ...children) {
  node.replaceChildren(...shown(children));
}

/** As `fill`, for what is drawn again and again: it keeps the focus, and what has not changed. */
export function refill(node, ...children) {
  const draft = node.cloneNode(false);
  fill(draft, children);
  const focused = node.contains(document.activeElement) && document.activeElement.id;
  patch(node, draft);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

function patch(node, draft) {
  if (!node.cloneNode(false).isEqualNode(draft.cloneNode(false))) return node.replaceWith(draft);
  const children = [...draft.childNodes];
  if (children.length !== node.childNodes.length) return node.replaceChildren(...children);
  children.forEach((child, index) => patch(node.childNodes[index], child));
}
