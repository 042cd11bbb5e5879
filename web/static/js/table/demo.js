// The demo's stand-in for the tower: its lights, its tray and its button.

import { upload } from "../core/api.js";
import { h, icon } from "../core/dom.js";
import { state } from "../core/state.js";
import { isSeated } from "../core/table.js";
import { button, entry, filePicker } from "../parts/controls.js";
import { ask, attempt } from "../parts/moves.js";
import { picture } from "../parts/picture.js";
import { closing, openSheet } from "../parts/sheet.js";
import { openSeat } from "../tower/seat.js";
import { lights } from "./lights.js";

const MISHAPS = [
  [{ mishap: "cocked" }, "A die leans on the wall"],
  [{ mishap: "stacked" }, "A die lands on another"],
  [{ mishap: "foreign" }, "A die that is no Fudge die"],
  [{ mishap: "hand" }, "A hand over the tray"],
  [{ count: 7 }, "A fistful of seven dice"],
];

const seated = (action) => () => (isSeated() ? action() : openSeat());
const throwDice = (how) => ask("/api/demo/throw", how);

export function demoDock() {
  if (!state.tower.demo) return null;
  return h(
    "section.dock.demo",
    { "aria-label": "The demo tower" },
    h(
      "button.peek",
      { "aria-label": "The tray: mishaps and photos", onclick: seated(openTray) },
      picture(state.tower.tray, "", { small: true }),
      icon("camera"),
    ),
    button("grow", seated(throwDice), "Throw dice"),
    lights(),
    demoButton(seated),
  );
}

export function demoButton(guard = (press) => press) {
  return button(
    "arcade",
    guard(() => ask("/api/demo/button")),
    "Press",
  );
}

function openTray() {
  openSheet("The demo’s tray", (close) => [
    picture(state.tower.tray, "What lies in the tray now"),
    filePicker(
      "gold",
      "image/*",
      (file) => closing(close, () => attempt(upload("/api/demo/photo", file)))(),
      icon("camera"),
      "Use a photo of your dice",
    ),
    h("p.note", "Shoot from straight above. It goes into the tray, and Press reads it."),
    h("p.label", "Or throw badly"),
    h(
      "div.menu",
      MISHAPS.map(([how, title]) =>
        entry(
          null,
          title,
          null,
          closing(close, () => throwDice(how)),
        ),
      ),
    ),
  ]);
}
