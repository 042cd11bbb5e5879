import { h } from "../core/dom.js";
import { signed } from "../core/words.js";

/**
 * A tile for each rung. `note(rung)` is the small print, by default the number that a word stands for.
 * `chosen` is left out where a tap is an action, not a choice.
 */
export function ladder(label, rungs, choose, { chosen, usual, note } = {}) {
  const worded = rungs.some((rung) => /[a-z]/i.test(rung.label));
  const tile = (rung) =>
    h(
      "button.tile",
      {
        type: "button",
        class: rung.value === usual && "usual",
        "aria-pressed": chosen === undefined ? null : rung.value === chosen,
        onclick: () => choose(rung.value),
      },
      h("b", rung.label),
      " ",
      h("small", note?.(rung) ?? (worded && signed(rung.value))),
    );
  return h("div.tiles", { class: !worded && "numbers", role: "group", "aria-label": label }, rungs.map(tile));
}

/** Options for a stepper that climbs a ladder. */
export function climbing(rungs) {
  const show = (value) => rungs.find((rung) => rung.value === value)?.label ?? signed(value);
  const values = rungs.map((rung) => rung.value);
  return { min: Math.min(...values), max: Math.max(...values), show, worded: true };
}
