// Fights and other extended contests: a run of opposed rolls with a tally.

import { h, said } from "../../core/dom.js";
import { state } from "../../core/state.js";
import { isGm } from "../../core/table.js";
import { counted } from "../../core/words.js";
import { button } from "../../parts/controls.js";
import { send } from "../../parts/moves.js";

export function contests({ interactive = true } = {}) {
  return h(
    "div.stack",
    state.table.board.contests.map((each) => contest(each, interactive)),
  );
}

function contest({ id, combat, own, opponent, exchanges }, interactive) {
  const end = { type: "end_contest", contest: id };
  const endIsOnOffer = state.table.offers.some(
    ({ command }) => command.type === end.type && command.contest === id,
  );
  return h(
    "section.card.stack",
    { key: id },
    h("h2.label", `${combat ? "Fight" : "Contest"} · ${counted(exchanges, "exchange")}`),
    h("div.duel.scores", score(own), score(opponent)),
    interactive &&
      isGm() &&
      !endIsOnOffer &&
      button("outlined", () => send(end), combat ? "End the fight" : "End the contest"),
  );
}

function score({ name, wins, tally, worst_wound }) {
  return h(
    "div",
    h("h3", said(name)),
    h("b", tally),
    h("p.note", counted(wins, "win")),
    worst_wound && h("p.danger", worst_wound),
  );
}
