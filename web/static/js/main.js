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

const warning = document.getElementById("connection");
let warningTimer = null;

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

/** Says what a press brought. Whoever is at the Table screen is also brought back up to the tray. */
function tell(text, options) {
  announce(text, options);
  if (document.querySelector(".table-screen") && !document.activeElement.matches("input")) scrollTo(0, 0);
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
showScreen();
listen(
  {
    table: onTable,
    tower: onTower,
    roll: (roll) => tell(roll.text, { secret: roll.hidden }),
    "roll-updated": onRollUpdated,
    notice: ({ message }) => toast(message),
  },
  onConnection,
);
