// Fights and other extended contests: a run of opposed rolls with a tally.

import { h, said } from "../../core/dom.js";
import { change, state } from "../../core/state.js";
import { isGm } from "../../core/table.js";
import { counted } from "../../core/words.js";
import { button, dial, form, toggle } from "../../parts/controls.js";
import { send, sendQuietly } from "../../parts/moves.js";
import { closing, openSheet } from "../../parts/sheet.js";
import { BONUS, newSide, sideEditor, sideRequest } from "../../rolling/sides.js";

export function contests() {
  return h("div.stack", state.table.board.contests.map(contest));
}

function contest({ id, combat, own, opponent, exchanges }) {
  const end = { type: "end_contest", contest: id };
  const endIsOnOffer = state.table.offers.some(
    ({ command }) => command.type === end.type && command.contest === id,
  );
  return h(
    "section.card.stack",
    { key: id },
    h("h2.label", `${combat ? "Fight" : "Contest"} · ${counted(exchanges, "exchange")}`),
    h("div.duel.scores", score(own), score(opponent)),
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

export function openContest() {
  const arms = { weapon: 0, armour: 0 };
  const own = { ...newSide(state.table.characters.find(({ player }) => player !== null)), ...arms };
  const opponent = { ...newSide(), ...arms };
  const draft = { combat: true };
  const start = async () => {
    const answer = await sendQuietly({
      type: "start_contest",
      own: sideRequest(own),
      opponent: sideRequest(opponent),
      ...draft,
    });
    if (answer) scrollTo(0, 0);
    return answer;
  };
  openSheet("A fight or contest", (close) => {
    const { characters } = state.table;
    return form(
      "Begin",
      closing(close, start),
      sideEditor("One side", own, characters),
      sideEditor(
        "Against",
        opponent,
        characters.filter(({ id }) => id !== own.character),
      ),
      h(
        "div.menu",
        toggle("fight", "Blows can wound", "Off for a chase or a debate", draft.combat, (combat) =>
          change(draft, { combat }),
        ),
      ),
      draft.combat &&
        h(
          "details",
          h("summary", "Weapons and armour"),
          h(
            "div.stack",
            dial("First side’s weapon", own, "weapon", BONUS),
            dial("First side’s armour", own, "armour", BONUS),
            dial("Opponent’s weapon", opponent, "weapon", BONUS),
            dial("Opponent’s armour", opponent, "armour", BONUS),
          ),
        ),
    );
  });
}
