// One roll in full, with the ways to put it right.

import { h } from "../core/dom.js";
import { rollLog } from "../core/backlog.js";
import { canSpeak, speak } from "../core/speech.js";
import { state } from "../core/state.js";
import { isGm, isSeated, mayActFor } from "../core/table.js";
import { entry } from "../parts/controls.js";
import { dice } from "../parts/dice.js";
import { send } from "../parts/moves.js";
import { trayPicture } from "../parts/picture.js";
import { closing, openSheet } from "../parts/sheet.js";
import { correct } from "./by-hand.js";
import { rollDifficulties } from "./difficulty.js";
import { marks, sideTitle, verdictIcon } from "./summary.js";

export function openRoll(id) {
  openSheet(`Roll ${id}`, (close) => {
    const roll = rollLog.find(id);
    if (!roll) return null;
    const open = isSeated() && !roll.undone;
    return [
      h("h3.verdict", { class: roll.verdict }, verdictIcon(roll), roll.headline),
      [roll, roll.opponent].map(side),
      h("p", [roll.arithmetic, roll.narration, ...roll.consequences].filter(Boolean).join(" ")),
      marks(roll),
      h(
        "div.menu",
        canSpeak && entry("speak", "Say it aloud", null, () => speak(roll.text)),
        open && corrections(roll),
        open && isGm() && gmActions(roll, close),
      ),
      open &&
        isGm() &&
        roll.difficulty !== null &&
        h("details", h("summary", "Change the difficulty"), rollDifficulties(roll)),
    ];
  });
}

function side(thrown) {
  if (!thrown) return null;
  return h(
    "div.stack",
    h("div.row.apart", h("p.who", sideTitle(thrown)), thrown.faces.length > 0 && dice(thrown.faces, "small")),
    trayPicture(thrown.picture),
  );
}

function corrections(roll) {
  return [
    ["own", roll],
    ["opponent", roll.opponent],
  ].map(([name, thrown]) => {
    const allowed = thrown?.faces.length > 0 && (roll.verdict === "plain" || mayActFor(thrown));
    return (
      allowed && entry("edit", "Correct the dice", roll.opponent && thrown.who, () => correct(roll, name))
    );
  });
}

function gmActions(roll, close) {
  const sending = (command) => closing(close, () => send({ ...command, roll: roll.id }));
  const others = state.table.queue.filter((declaration) => declaration.roll !== roll.id);
  return [
    roll.hidden && entry("hidden", "Show it to the table", null, sending({ type: "reveal" })),
    others.map(({ id, text }) =>
      entry("cast", "Move this throw to", text, sending({ type: "move_throw", declaration: id })),
    ),
    entry("undo", "Undo this roll", "And anything bought with it", sending({ type: "undo" })),
  ];
}
