// Who is at the table, and how others join.

import { get } from "../core/api.js";
import { h, said } from "../core/dom.js";
import { change, state } from "../core/state.js";
import { isGm } from "../core/table.js";
import { button } from "../parts/controls.js";
import { attempt, send } from "../parts/moves.js";
import { confirmSheet, openSheet } from "../parts/sheet.js";

export function invitation() {
  return h(
    "div.card.invitation",
    h("img", { src: "/api/qr.svg", alt: "A QR code of the tower’s address" }),
    h("div", h("h3", "Scan to join"), h("p.note", state.tower.address)),
  );
}

export function openPlayers() {
  const secret = { code: null };
  const showCode = async () => change(secret, { code: (await attempt(get("/api/setup")))?.gm_code });
  openSheet("Players", () => [
    invitation(),
    h("ul.events", state.table.seats.map(seatLine)),
    isGm() &&
      (secret.code
        ? h("p.code", "The GM’s code: ", h("b", secret.code))
        : button("quiet", showCode, "Show the GM’s code")),
  ]);
}

function seatLine({ id, name }) {
  const free = () =>
    confirmSheet(
      `Free ${name}’s seat?`,
      "Their characters wait for whoever next sits down under that name.",
      "Free the seat",
      () => send({ type: "remove_seat", seat: id }),
    );
  return h(
    "li.row.spread",
    { key: id },
    h("h3", said(name)),
    isGm() && h("button.quiet", { "aria-label": `Free ${name}’s seat`, onclick: free }, "Free"),
  );
}
