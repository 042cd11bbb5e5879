// The few controls that every screen is made of. Those that edit take a draft object and one of its keys.

import { h, icon, said } from "../core/dom.js";
import { change } from "../core/state.js";

export function button(kind, onclick, ...label) {
  return h(kind ? `button.${kind}` : "button", { type: "button", onclick }, ...label);
}

/** A line to write on. */
export function field(label, draft, key, options = {}) {
  const input = h("input", {
    type: "text",
    dir: "auto",
    autocomplete: "off",
    value: draft[key],
    oninput: (event) => change(draft, { [key]: event.target.value }),
    ...options,
  });
  return h("label.field", h("span.label", label), input);
}

/** Fields with a main button, which the keyboard's Enter presses too. */
export function form(label, submit, ...contents) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h("form.stack", { onsubmit }, ...contents, h("button.gold.main", label));
}

export function stepper(
  label,
  value,
  set,
  { min = 0, max = 99, show = String, worded = false, caption } = {},
) {
  const step = (by, name, picture, disabled) =>
    h(
      "button.round",
      { type: "button", "aria-label": `${name} ${label}`, disabled, onclick: () => set(value + by) },
      icon(picture),
    );
  return h(
    "span.stepper",
    { class: worded && "worded" },
    step(-1, "Lower", "less", value <= min),
    h("span", caption && h("small", caption), h("output", { "aria-label": label }, show(value))),
    step(1, "Raise", "add", value >= max),
  );
}

export function dial(label, draft, key, options) {
  const set = (value) => change(draft, { [key]: value });
  return h("div.row.spread", h("span", label), stepper(label, draft[key], set, options));
}

/** One choice among `[value, text]` pairs. */
export function chips(label, choices, chosen, choose) {
  const chip = ([value, text]) =>
    h(
      "button.chip",
      { type: "button", "aria-pressed": value === chosen, onclick: () => choose(value) },
      text,
    );
  return h("div.row", { role: "group", "aria-label": label }, choices.map(chip));
}

export function pick(label, choices, draft, key) {
  return h(
    "div.stack",
    h("p.label", label),
    chips(label, choices, draft[key], (value) => change(draft, { [key]: value })),
  );
}

function entryText(picture, title, detail) {
  return [picture && icon(picture), h("span.grow", said(title), detail && [" ", h("small", detail)])];
}

export function entry(picture, title, detail, onclick) {
  return button("entry", onclick, entryText(picture, title, detail), icon("next"));
}

export function downloadEntry(picture, title, detail, href) {
  return h("a.button.entry", { href, download: true }, entryText(picture, title, detail));
}

export function linkEntry(picture, title, detail, href) {
  return h("a.button.entry", { href, target: "_blank" }, entryText(picture, title, detail), icon("next"));
}

export function toggle(picture, title, detail, on, set) {
  return h(
    "button.entry",
    { type: "button", role: "switch", "aria-checked": Boolean(on), onclick: () => set(!on) },
    entryText(picture, title, detail),
    h("span.switch"),
  );
}

/** Opens the phone's file picker, which for pictures also offers its camera. */
export function filePicker(kind, accept, use, ...label) {
  const onchange = ({ target }) => {
    const [file] = target.files;
    target.value = "";
    if (file) use(file);
  };
  return h(`label.button.${kind}`, ...label, h("input.unseen", { type: "file", accept, onchange }));
}

export function fileEntry(picture, title, detail, use) {
  return filePicker("entry", null, use, entryText(picture, title, detail));
}

export function section(title, ...contents) {
  return h("section.stack", h("h2.label", title), ...contents);
}
