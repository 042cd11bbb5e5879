// Joins the live feed to the screens.

import { update } from "./core/dom.js";
import { rollLog } from "./core/backlog.js";
import { announce } from "./core/speech.js";
import { change, onRedraw, state } from "./core/state.js";
import { listen } from "./core/stream.js";
import { paintFrame, showScreen } from "./frame.js";
import { toast } from "./parts/toast.js";

// A stream that reopens at once is not worth a warning.
const GRACE_MS = 3000;
const BUSY_MS = 1500;

const warning = document.getElementById("connection");
let warningTimer = null;
let touchedAt = -Infinity;

function onConnection(connected) {
  if (connected) {
    clearTimeout(warningTimer);
    warningTimer = null;
    update(warning);
  } else {
    warningTimer ??= setTimeout(
      () => update(warning, "Out of touch with the tower. Trying again…"),
      GRACE_MS,
    );
  }
}

/** Says what a press brought, and brings the tray into view unless a finger is busy on the page. */
function tell(text, { brief = text, secret } = {}) {
  announce(text, { secret });
  const busy = document.activeElement.matches("input") || performance.now() - touchedAt < BUSY_MS;
  if (!document.querySelector(".table-screen, .tv")) toast(brief);
  else if (!busy) scrollTo(0, 0);
}

function onRoll({ text, who, headline, hidden }) {
  tell(text, { brief: who ? `${who}: ${headline}` : headline, secret: hidden });
}

function onRollUpdated(roll) {
  rollLog.replace(roll);
  if (!roll.undone) announce(roll.text, { secret: roll.hidden });
}

function onTable(table) {
  const { held } = table;
  if (state.table && held && held.message !== state.table.held?.message) tell(held.message);
  change(state, { table });
}

function onTower(tower) {
  const { refusal } = tower;
  if (state.tower && refusal && refusal.id !== state.tower.refusal?.id) tell(refusal.message);
  change(state, { tower });
}

onRedraw(paintFrame);
addEventListener("hashchange", showScreen);
addEventListener("pointerdown", ({ target, timeStamp }) => {
  touchedAt = target.closest(".dock, dialog") ? -Infinity : timeStamp;
});
showScreen();
listen(
  {
    table: onTable,
    tower: onTower,
    roll: onRoll,
    "roll-updated": onRollUpdated,
    notice: ({ message }) => toast(message),
  },
  onConnection,
);
