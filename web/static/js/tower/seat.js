// Sitting down as a player or as the GM, and getting up again.

import { h, said } from "../core/dom.js";
import { state } from "../core/state.js";
import { isGm, isSeated } from "../core/table.js";
import { button, field, form } from "../parts/controls.js";
import { ask } from "../parts/moves.js";
import { closing, openSheet } from "../parts/sheet.js";
import { demoButton } from "../table/demo.js";

const sitter = { name: "" };

export function seatForm(options) {
  const { waiting } = state.tower;
  return form(
    "Sit down",
    () => ask("/api/seats", sitter),
    field("Your name", sitter, "name", { required: true, autocomplete: "given-name", ...options }),
    waiting &&
      h(
        "p",
        { role: "status" },
        said(waiting),
        " is seated on another phone. The GM has been asked to move the seat here.",
      ),
  );
}

export function openSeat() {
  if (isSeated()) return openOwnSeat();
  openSheet("Take a seat", (close) => {
    if (isSeated()) return null;
    return [seatForm({ autofocus: true }), button("quiet", () => becomeGm(close), "I’m the GM")];
  });
}

function becomeGm(close) {
  close();
  openGmClaim();
}

function openOwnSeat() {
  const { name } = state.table.you;
  openSheet(isGm() ? "You are the GM" : `You are ${name}`, (close) => [
    h("p", "This phone keeps its seat if you close the page or the tower restarts."),
    h(
      "p.dim",
      isGm()
        ? "To use another phone, claim the GM’s seat there."
        : "To use another phone, sit down there under the same name. The GM approves the move.",
    ),
    !isGm() && button("outlined", () => becomeGm(close), "Become the GM"),
    button(
      "outlined.danger",
      closing(close, () => ask("/api/seats/leave")),
      "Give up the seat",
    ),
  ]);
}

export function openGmClaim() {
  const draft = { code: "" };
  openSheet("The GM’s seat", () => {
    if (isGm()) return null;
    return [
      state.tower.claim?.mine
        ? claiming()
        : button("gold", () => ask("/api/seats/gm/claim"), "Claim it with the tower’s button"),
      h(
        "form.stack",
        { onsubmit: (event) => (event.preventDefault(), ask("/api/seats/gm", draft)) },
        field("Or enter the GM’s code", draft, "code", {
          required: true,
          autocapitalize: "off",
          spellcheck: "false",
        }),
        h("p.note", "A seated GM finds it under Players. It is also in the file gm-code, beside the game."),
        h("button.outlined", "Use the code"),
      ),
    ];
  });
}

function claiming() {
  return h(
    "div.stack.claiming",
    h("div", { role: "status" }, h("h3", "Now press the button on the tower")),
    h("div.countdown"),
    h("p.note", "You have 20 seconds. That press is no roll."),
    state.tower.demo && demoButton(),
  );
}
