// What this phone can roll: its characters' traits, each one tap from a declaration.

import { h, said } from "../core/dom.js";
import { prefer, preference, state } from "../core/state.js";
import { isGm, myCharacters, playingKey } from "../core/table.js";
import { capital } from "../core/words.js";
import { adoptButtons, openNewCharacter } from "../cast/character.js";
import { currentGame } from "../games/index.js";
import { button, chips, toggle } from "../parts/controls.js";
import { blankLine, purse, trait } from "../parts/counters.js";
import { typeIn } from "../rolling/by-hand.js";
import { declare, openFreeRoll } from "../rolling/declare.js";
import { openGmClaim, seatForm } from "../tower/seat.js";

export function welcome() {
  return h(
    "section.card.stack",
    h("h2", "Join the table"),
    seatForm(),
    button("quiet", openGmClaim, "I’m the GM"),
  );
}

/** The GM may also roll for a player who has no phone, or has left the room. */
export function hand() {
  const mine = myCharacters();
  const choices = isGm() ? state.table.characters : mine;
  const playing = choices.find(({ id }) => id === preference(playingKey())) ?? (isGm() ? null : mine[0]);
  const names = choices.map(({ id, name }) => [id, said(name)]);
  const choose = (id) => prefer(playingKey(), id === playing?.id && isGm() ? null : id);
  return h(
    "div.stack",
    isGm() && gmScreen(),
    choices.length > (isGm() ? 0 : 1) &&
      h("div.stack", h("p.label", "Roll as"), chips("Roll as", names, playing?.id, choose)),
    playing ? characterHand(playing) : !isGm() && noCharacter(),
    state.table.queue.length === 0 && button("quiet", () => typeIn(), "Type in a plain roll"),
  );
}

function characterHand(character) {
  const game = currentGame();
  const line = ({ name, value, label, kind }) =>
    trait({
      name,
      kind: capital(kind),
      badge: label,
      onclick: () => declare({ character: character.id, aspect: name, value }),
    });
  return h(
    "section.stack",
    { "aria-label": "Your character" },
    h("div.row.apart", h("h2", said(character.name)), purse(character.points)),
    h("p.label", "Tap to roll"),
    game.quickRolls?.(character),
    h(
      "div.traits",
      character.traits.map(line),
      blankLine(game.unlisted, () => openFreeRoll(character, game.unlistedHint)),
    ),
    game.moves(character),
  );
}

function noCharacter() {
  return h(
    "section.card.stack",
    h("h2", "Who will you play?"),
    adoptButtons(),
    button("gold", openNewCharacter, "Make a character"),
    button("quiet", () => openFreeRoll(), "Roll without one"),
  );
}

function gmScreen() {
  const hide = (on) => prefer("hidden", on);
  return h(
    "section.stack",
    h("h2", "Behind the screen"),
    h(
      "div.row.even",
      button("", () => openFreeRoll(), "Quick roll"),
      currentGame().gmMoves?.(),
    ),
    h(
      "div.menu",
      toggle("hidden", "Hide my rolls", "From the lights and other phones", preference("hidden"), hide),
    ),
  );
}
