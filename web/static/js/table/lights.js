// The demo's three lights, playing the very patterns that the tower's pins do.

import { h } from "../core/dom.js";
import { redraw, state } from "../core/state.js";

const shown = { serial: undefined, standing: null, meaning: "", lit: [] };
let timer;

export function lights() {
  follow(state.tower);
  const lamp = (colour) => h("span.lamp", { class: shown.lit.includes(colour) ? `${colour} lit` : colour });
  return h(
    "span.lights",
    { role: "img", "aria-label": `Lights: ${shown.meaning || "off"}` },
    ["green", "amber", "red"].map(lamp),
  );
}

// An answer to a press plays once, and then the standing signal repeats. One from before the page opened is stale.
function follow({ light, standing }) {
  const serial = light?.serial ?? null;
  const answered = shown.serial !== undefined && serial !== shown.serial && light;
  shown.serial = serial;
  if (answered) play(light, 0, true);
  else if (shown.standing !== "interrupted" && shown.standing !== standing.signal) play(standing, 0, false);
}

function play(signal, index, momentary) {
  clearTimeout(timer);
  if (index === signal.steps.length) return play(state.tower.standing, 0, false);
  const { lit, seconds } = signal.steps[index];
  Object.assign(shown, { lit, meaning: signal.meaning, standing: momentary ? "interrupted" : signal.signal });
  if (!momentary && signal.steps.length === 1) return;
  timer = setTimeout(() => {
    play(signal, index + 1, momentary);
    redraw();
  }, seconds * 1000);
}
