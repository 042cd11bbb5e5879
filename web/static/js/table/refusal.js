// Why a press gave no roll, and the one thing to do about it.

import { h, icon } from "../core/dom.js";
import { state } from "../core/state.js";
import { isSeated, pictureAddress } from "../core/table.js";
import { button } from "../parts/controls.js";
import { dice, faceButtons } from "../parts/dice.js";
import { ask, sendQuietly } from "../parts/moves.js";
import { trayPicture } from "../parts/picture.js";
import { typeIn } from "../rolling/by-hand.js";

export function refusals({ interactive = isSeated() } = {}) {
  const { refusal } = state.tower;
  const { held } = state.table;
  return h(
    "div.stack",
    refusal && refused(refusal, interactive),
    held && standing(held, interactive && held.editable),
  );
}

function card(message, ...contents) {
  return h("section.card.stack.refusal", h("h2", icon("warning"), message), ...contents);
}

function refused({ message, picture }, interactive) {
  const dismiss = interactive && button("outlined", () => ask("/api/refusal/dismiss"), "Dismiss");
  return card(message, (picture || dismiss) && h("div.row.even.glance", trayPicture(picture), dismiss));
}

/** A throw that stands, with a die still to be named or thrown again. */
function standing(held, interactive) {
  const faces = held.dice.map(({ face, problem }) => (problem ? null : face));
  const doubtful = held.dice.findIndex(({ problem }) => problem === "unsure");
  const declaration = state.table.queue.find(({ id }) => id === held.declaration);
  return card(
    held.message,
    faces.length > 0 && dice(faces, "small"),
    interactive && doubtful >= 0 ? question(held, doubtful) : h("div.glance", trayPicture(held.picture)),
    interactive &&
      h(
        "div.row.even",
        button("outlined", () => typeIn(declaration, faces), "Type the dice"),
        button("outlined", () => sendQuietly({ type: "drop_held", picture: held.picture }), "Start over"),
      ),
  );
}

function question({ picture }, index) {
  const closeUp = { src: `${pictureAddress(picture)}?die=${index}`, alt: "A close-up of the doubtful die" };
  const answer = (face) => sendQuietly({ type: "answer_die", picture, die: index, face });
  return h(
    "div.question",
    picture && h("img.close-up", closeUp),
    faceButtons("What does this die show?", answer),
  );
}
