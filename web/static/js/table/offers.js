// Moves that are open to this phone right now. The tower words them and prices them.

import { h, said } from "../core/dom.js";
import { rollLog } from "../core/backlog.js";
import { change, prefer, preference, state } from "../core/state.js";
import { currentGame } from "../games/index.js";
import { chips, field } from "../parts/controls.js";
import { passAdvice, send, writeSheet } from "../parts/moves.js";
import { closing, openSheet } from "../parts/sheet.js";
import { toast } from "../parts/toast.js";
import { sideTitle } from "../rolling/summary.js";

const ANSWERS_KEPT = 6;

export function offersOn(roll) {
  return offerRow(state.table.offers.filter((offer) => offer.roll === roll.id));
}

export function offersAlone() {
  return offerRow(state.table.offers.filter((offer) => offer.roll === null));
}

/** A purchase stays open while others roll. */
export function offersOnEarlierRolls(latest) {
  const ids = new Set(state.table.offers.map((offer) => offer.roll));
  const rolls = [...ids]
    .filter((id) => id !== latest?.id)
    .map((id) => rollLog.find(id))
    .filter(Boolean);
  const group = (roll) =>
    h("div.stack", { key: roll.id }, h("p.note", "Still open: ", sideTitle(roll)), offersOn(roll));
  return h("div.stack", rolls.map(group));
}

/** Close variants of one move fold into a single button, where the rule set names a fold for them. */
function offerRow(offers) {
  const buttons = [...new Set(offers.map((offer) => foldOf(offer) || offer))].map((item) =>
    typeof item === "string"
      ? h("button.offer", { key: item, onclick: () => openFold(item) }, item)
      : offerButton(item, () => take(item)),
  );
  return h("div.row.even", buttons);
}

function foldOf(offer) {
  return currentGame().fold?.(offer);
}

function offerButton({ label, command, unavailable, warning }, action) {
  const onclick = () => (unavailable ? toast(unavailable) : action());
  const note = unavailable ?? warning;
  // Keyed, so that a tap begun on one offer cannot land on another that took its place.
  const properties = { key: JSON.stringify(command), "aria-disabled": Boolean(unavailable), onclick };
  return h("button.offer", properties, label, " ", note && h("small", note));
}

function take({ label, command, ask, warning }) {
  if (ask) {
    const answered = ({ text }) => ({ ...command, [ask.field]: text });
    return writeSheet({ title: label, label: ask.prompt, action: "Write it down", command: answered });
  }
  return warning ? passAdvice(warning, command) : send(command);
}

function openFold(fold) {
  const draft = { text: "" };
  openSheet(fold, (close) => {
    const offers = state.table.offers.filter((offer) => foldOf(offer) === fold);
    if (!offers.length) return null;
    const { ask } = offers[0];
    const takeWithAnswer = (offer) =>
      closing(close, () => (ask ? answer(offer, draft.text.trim()) : take(offer)));
    return [
      ask && question(ask, draft),
      h(
        "div.stack",
        offers.map((offer) => offerButton(offer, takeWithAnswer(offer))),
      ),
    ];
  });
}

// The same few aspects come up all evening, so earlier answers are one tap.
const answersKey = (ask) => `answers ${state.table.campaign.id} ${ask.field}`;
const earlierAnswers = (ask) => preference(answersKey(ask)) ?? [];

function question(ask, draft) {
  const choices = earlierAnswers(ask).map((text) => [text, said(text)]);
  return [
    field(ask.prompt, draft, "text"),
    chips("Used before", choices, draft.text, (text) => change(draft, { text })),
  ];
}

async function answer({ command, ask }, text) {
  if (!text) return toast(ask.prompt);
  const done = await send({ ...command, [ask.field]: text });
  if (done) prefer(answersKey(ask), [...new Set([text, ...earlierAnswers(ask)])].slice(0, ANSWERS_KEPT));
  return done;
}
