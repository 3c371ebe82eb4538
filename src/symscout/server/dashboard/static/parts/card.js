// A symbol's card: what it does, and where it stands.

import { link } from "../address.js";
import { el } from "../dom.js";
import { capitalised, count } from "../format.js";
import { breakable, chips, facts, panel } from "./layout.js";

export function cardPanel({ repo, card }) {
  const to = (id) =>
    el("a", { href: link("symbol", { repo, id }) }, breakable(id.replace(/^.*?::/, "")));
  const { call_chain: chain, nearest_test: test, churn_30d: churn } = card;
  const users = count(card.fan_in, "symbol");
  const effects = card.side_effects.map(({ kind, names }) => [capitalised(kind), chips(names)]);
  return panel(
    "Card",
    null,
    facts([
      ["Used by", el("a", { href: link("uses", { repo, id: card.id }) }, users)],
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
