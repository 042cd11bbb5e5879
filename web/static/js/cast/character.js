// Making, taking up, renaming, handing over and retiring characters.

import { h, said } from "../core/dom.js";
import { prefer, state } from "../core/state.js";
import { findCharacter, isGm, isSeated, playingKey } from "../core/table.js";
import { button, chips, field, form, pick } from "../parts/controls.js";
import { send, sendQuietly } from "../parts/moves.js";
import { closing, openSheet } from "../parts/sheet.js";

function players() {
  return [[null, "The GM"], ...state.table.seats.map(({ name }) => [name, said(name)])];
}

export function openNewCharacter() {
  const draft = { name: "", player: null };
  const create = async () => {
    const answer = await sendQuietly({ type: "add_character", ...draft });
    if (answer) {
      prefer(playingKey(), answer.id);
      location.hash = "cast";
    }
    return answer;
  };
  openSheet("A new character", (close) =>
    form(
      "Create",
      closing(close, create),
      field("Name", draft, "name", { required: true, autofocus: true }),
      isGm() && pick("Played by", players(), draft, "player"),
    ),
  );
}

export function adoptButton({ id, name, adoptable }) {
  const adopt = () => sendQuietly({ type: "adopt_character", character: id });
  return adoptable && isSeated() && !isGm() && button("offer", adopt, h("span", "Play ", said(name)));
}

export function adoptButtons() {
  return h("div.stack", state.table.characters.filter(({ adoptable }) => adoptable).map(adoptButton));
}

export function openCharacter({ id, name }) {
  const draft = { name };
  openSheet(name, (close) => {
    const character = findCharacter(id);
    if (!character) return null;
    const handTo = (player) => send({ type: "assign_character", character: id, player });
    return [
      form(
        "Rename",
        closing(close, () => send({ type: "rename_character", character: id, ...draft })),
        field("Name", draft, "name", { required: true }),
      ),
      isGm() &&
        h("div.stack", h("p.label", "Played by"), chips("Played by", players(), character.player, handTo)),
      button(
        "outlined.danger",
        () => send({ type: "remove_character", character: id }),
        "Take out of the game",
      ),
    ];
  });
}
