// Setting two sides against each other. The defaults make a fight with an unnamed opponent.

import { h, icon, said } from "../../core/dom.js";
import { change, state } from "../../core/state.js";
import { findCharacter } from "../../core/table.js";
import { form, stepper, toggle } from "../../parts/controls.js";
import { climbing } from "../../parts/ladder.js";
import { sendQuietly } from "../../parts/moves.js";
import { closing, openSheet } from "../../parts/sheet.js";
import { BONUS, newSide, sideEditor, sideRequest } from "../../rolling/sides.js";

export function openContest() {
  const unarmed = { weapon: 0, armour: 0 };
  const own = { ...newSide(state.table.characters.find(({ player }) => player !== null)), ...unarmed };
  const opponent = { ...newSide(), ...unarmed };
  const draft = { combat: true, editing: own };

  async function start() {
    const sides = { own: sideRequest(own), opponent: sideRequest(opponent) };
    const answer = await sendQuietly({ type: "start_contest", ...sides, combat: draft.combat });
    if (answer) scrollTo(0, 0);
    return answer;
  }

  openSheet("A fight or contest", (close) => {
    const { combat, editing } = draft;
    const other = editing === own ? opponent : own;
    const candidates = state.table.characters.filter(({ id }) => id !== other.character);
    const setCombat = (on) => change(draft, { combat: on });
    return form(
      "Begin",
      closing(close, start),
      h("div.versus", corner(own, draft), icon("fight"), corner(opponent, draft)),
      sideEditor("Who", editing, candidates),
      combat && h("div.row.apart", arms(editing, "weapon", "Weapon"), arms(editing, "armour", "Armour")),
      h("div.menu", toggle(null, "Blows can wound", "Off for a chase or a debate", combat, setCombat)),
    );
  });
}

function corner(side, draft) {
  const name = findCharacter(side.character)?.name ?? (side.name.trim() || "Opponent");
  return h(
    "button.corner",
    {
      type: "button",
      "aria-pressed": side === draft.editing,
      onclick: () => change(draft, { editing: side }),
    },
    h("b", said(name)),
    " ",
    h("small", said(side.aspect), " ", climbing(state.table.rules.ladder).show(side.value)),
  );
}

function arms(side, key, caption) {
  return stepper(key, side[key], (value) => change(side, { [key]: value }), { ...BONUS, caption });
}
