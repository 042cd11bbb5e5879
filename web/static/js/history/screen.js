// Every roll, and everything else that happened.

import { h, icon } from "../core/dom.js";
import { eventLog, rollLog } from "../core/backlog.js";
import { state } from "../core/state.js";
import { isSeated } from "../core/table.js";
import { button, downloadEntry } from "../parts/controls.js";
import { dice } from "../parts/dice.js";
import { attempt, writeSheet } from "../parts/moves.js";
import { openSheet } from "../parts/sheet.js";
import { openRoll } from "../rolling/roll-sheet.js";
import { marks, sideTitle, verdictIcon } from "../rolling/summary.js";
import { eventList } from "./events.js";
import { historyPage } from "./tabs.js";

export function rollsScreen() {
  const rolls = rollLog.all();
  const line = (roll, index) =>
    h(
      "li",
      { key: roll.id },
      roll.session !== rolls[index - 1]?.session && h("h2.label", `Session ${roll.session}`),
      rollButton(roll),
    );
  return historyPage(
    "history",
    rolls.length ? h("ol.rolls", rolls.map(line)) : h("p.dim", "No dice have been thrown yet."),
    earlierButton(rollLog),
  );
}

function earlierButton(log) {
  return log.mayHaveEarlier() && button("outlined", () => attempt(log.loadEarlier()), "Earlier");
}

function rollButton(roll) {
  const thrown = (side) =>
    side && h("span.row.apart", sideTitle(side), side.faces.length > 0 && dice(side.faces, "tiny"));
  return h(
    "button.roll",
    { class: roll.undone && "undone", onclick: () => openRoll(roll.id) },
    h(
      "span.row.apart",
      h("span.verdict", { class: roll.verdict }, verdictIcon(roll), roll.headline),
      marks(roll),
    ),
    thrown(roll),
    thrown(roll.opponent),
    h("span.note", roll.arithmetic),
  );
}

export function storyScreen() {
  return historyPage(
    "story",
    h(
      "div.row.even",
      isSeated() && button("outlined", openNote, icon("edit"), "Add a note"),
      button("outlined", openLogs, icon("save"), "Session log"),
    ),
    eventList(eventLog.all()),
    earlierButton(eventLog),
  );
}

function openNote() {
  const command = ({ text }) => ({ type: "add_note", note: text });
  writeSheet({ title: "A note for the log", label: "Note", action: "Write it down", command });
}

function openLogs() {
  const latest = state.table.campaign.session;
  const sessions = Array.from({ length: latest }, (_, index) => latest - index);
  const link = (session) =>
    downloadEntry("book", `Session ${session}`, "Download as Markdown", `/api/log?session=${session}`);
  openSheet("Session log", () => h("div.menu", sessions.map(link)));
}
