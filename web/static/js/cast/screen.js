// Everyone's character sheet, this phone's first.

import { h, icon, said } from "../core/dom.js";
import { state } from "../core/state.js";
import { isSeated } from "../core/table.js";
import { currentGame } from "../games/index.js";
import { button } from "../parts/controls.js";
import { purse } from "../parts/counters.js";
import { adoptButton, openCharacter, openNewCharacter } from "./character.js";

export function castScreen() {
  const characters = [...state.table.characters].sort((one, other) => other.mine - one.mine);
  return h(
    "div.stack.loose",
    currentGame().setting?.(),
    characters.length
      ? h("div.columns.equal", characters.map(card))
      : h("p.dim", "Nobody has made a character yet."),
    isSeated() && button("outlined", openNewCharacter, icon("add"), "New character"),
  );
}

function card(character) {
  const { id, name, player, points, editable, adoptable } = character;
  const playedBy = player === null ? "The GM’s" : ["Played by ", said(player)];
  return h(
    "section.card.stack.character",
    { key: id, "aria-label": name },
    h(
      "div.row.spread",
      h(
        "div.row.apart.grow",
        h("div", h("h2", said(name)), h("p.note", adoptable ? "Ready to play" : playedBy)),
        purse(points),
      ),
      editable &&
        h(
          "button.quiet.round",
          { "aria-label": `Edit ${name}`, onclick: () => openCharacter(character) },
          icon("edit"),
        ),
    ),
    currentGame().sheet(character),
    adoptButton(character),
  );
}
