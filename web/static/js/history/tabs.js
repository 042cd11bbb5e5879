import { h } from "../core/dom.js";

const PAGES = { history: "Rolls", story: "Story", fairness: "Fair dice?" };

/** A page of the History tab, under links to the others. */
export function historyPage(current, ...contents) {
  const link = ([id, title]) =>
    h("a.button", { href: `#${id}`, "aria-current": id === current ? "page" : null }, title);
  return h("div.stack.narrow", h("div.segments", Object.entries(PAGES).map(link)), contents);
}
