// Favors, which are spent, and Faults, which bring them back.

import { h } from "../../core/dom.js";
import { state } from "../../core/state.js";
import { findCharacter, isGm } from "../../core/table.js";
import { button, dial, field, form } from "../../parts/controls.js";
import { pips, trait } from "../../parts/counters.js";
import { send, writeSheet } from "../../parts/moves.js";
import { closing, openSheet } from "../../parts/sheet.js";
import { strikeButton } from "./parts.js";

export function favorLines(character) {
  return character.sheet.favors.map((favor) =>
    favorLine(favor, character.editable && (() => openFavor(character, favor))),
  );
}

function favorLine({ text, points, rating }, onclick) {
  return trait({ name: text, kind: points ? "Favor" : "Favor, spent", badge: pips(points, rating), onclick });
}

export function faultLines(character) {
  return character.sheet.faults.map((fault) =>
    trait({
      name: fault.text,
      kind: "Fault",
      onclick: character.editable && (() => openFault(character, fault)),
    }),
  );
}

function openFavor(character, { id, text, points }) {
  const draft = { points, note: "" };
  openSheet(text, (close) => {
    const spend = (use) => closing(close, () => send({ type: "spend_favor", favor: id, ...draft, ...use }));
    const roll = state.table.offers.find(({ command }) => command.favor === id)?.roll;
    return [
      points === 0
        ? h("p", "This Favor is spent. When a Fault causes trouble, it can win a point back.")
        : [
            points > 1 && dial("Points to spend", draft, "points", { min: 1, max: points }),
            roll ? button("gold", spend({ roll }), `Add +${draft.points} to the roll`) : null,
            form("Call it in", spend({}), field("For a story effect", draft, "note", { required: true })),
          ],
      strikeButton(character, "favor", id, close),
    ];
  });
}

function openFault(character, { id, text }) {
  const draft = { note: "" };
  openSheet(text, (close) => {
    const spent = findCharacter(character.id)?.sheet.favors.filter(({ points, rating }) => points < rating);
    if (!spent) return null;
    const restore = (favor) =>
      closing(close, () => send({ type: "trigger_fault", fault: id, favor: favor.id, ...draft }));
    return [
      spent.length
        ? h(
            "div.stack",
            field("What trouble did it cause?", draft, "note", { placeholder: "Or just say it aloud" }),
            h("p.label", "Tap the Favor that gets a point back"),
            h(
              "div.traits",
              spent.map((favor) => favorLine(favor, restore(favor))),
            ),
          )
        : h("p", "When this causes trouble, it restores a point to a Favor. None has spent one."),
      strikeButton(character, "fault", id, close),
    ];
  });
}

export function openNewFavor({ id }) {
  writeSheet({
    title: "A new Favor",
    label: "Favor",
    placeholder: "The ferryman owes me",
    start: { rating: 1 },
    more: (draft) => isGm() && dial("Rating", draft, "rating", { min: 1, max: 5 }),
    action: "Write it down",
    command: (draft) => ({ type: "add_favor", character: id, ...draft }),
  });
}

export function openNewFault({ id }) {
  writeSheet({
    title: "A new Fault",
    label: "Fault",
    placeholder: "Cannot refuse a wager",
    action: "Write it down",
    command: (draft) => ({ type: "add_fault", character: id, ...draft }),
  });
}
