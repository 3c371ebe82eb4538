// A symbol's card: what it does, and where it stands.

import { link } from "../address.js";
import { el } from "../dom.js";
import { count } from "../format.js";
import { breakable, facts, panel } from "./layout.js";

const chips = (names) =>
  names.length > 0 &&
  el(
    "span.chips",
    names.map((name) => el("code", breakable(name))),
  );

export function cardPanel(repo, card) {
  const to = (id) =>
    el("a", { href: link("symbol", { repo, id }) }, breakable(id.replace(/^.*?::/, "")));
  const { call_chain: chain, nearest_test: test, churn_30d: churn } = card;
  const effects = card.side_effects.map(({ kind, names }) => [
    kind[0].toUpperCase() + kind.slice(1),
    chips(names),
  ]);
  return panel(
    "Card",
    null,
    facts([
      ["Used by", count(card.fan_in, "symbol")],
      ["Uses", count(card.fan_out, "symbol")],
      ["Visibility", card.exported ? "exported" : "not exported"],
      ["Raises", chips(card.raises)],
      ["Asserts", chips(card.asserts)],
      ...effects,
      ["Imports", chips(card.imports)],
      ["Community", card.community],
      [
        "Call chain",
        chain &&
          (chain.depth
            ? [count(chain.depth, "step"), " from ", to(chain.entry)]
            : "an entry point"),
      ],
      [
        "Nearest test",
        test ? [to(test.id), el("small", `${count(test.distance, "step")} away`)] : "none nearby",
      ],
      ["Its file", churn !== null && `${count(churn, "commit")} in 30 days`],
    ]),
  );
}
