// Joins the live feed to the screens.

import { update } from "./core/dom.js";
import { onRedraw } from "./core/state.js";
import { listen } from "./core/stream.js";
import { paintFrame, showScreen } from "./frame.js";
import { feedHandlers, noteTouch } from "./news.js";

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

onRedraw(paintFrame);
addEventListener("hashchange", showScreen);
addEventListener("pointerdown", noteTouch);
showScreen();
listen(feedHandlers, onConnection);
