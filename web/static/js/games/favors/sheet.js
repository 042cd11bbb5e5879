// A character's sheet, which is also the 35-point builder until it is finished.

import { h } from "../../core/dom.js";
import { state } from "../../core/state.js";
import { findCharacter, isGm } from "../../core/table.js";
import { button, dial, stepper } from "../../parts/controls.js";
import { blankLine, trait } from "../../parts/counters.js";
import { climbing } from "../../parts/ladder.js";
import { send, sendQuietly, writeSheet } from "../../parts/moves.js";
import { openSheet } from "../../parts/sheet.js";
import { favorLines, faultLines, openNewFault, openNewFavor } from "./favors.js";
import { giftLines, openNewDisadvantage, openNewGift } from "./gifts.js";
import { mayWrite, strikeButton } from "./parts.js";
import { woundTrack } from "./wounds.js";

export function sheet(character) {
  const { builder, skills } = character.sheet;
  const writing = mayWrite(character);
  const room = (label, open, allowed = writing) => allowed && blankLine(label, () => open(character));
  return [
    builder && budget(builder),
    part(
      "Skills",
      skills.map((skill) => skillLine(character, skill)),
      room("Skill", openNewSkill),
    ),
    part("Gifts", giftLines(character), room("Gift", openNewGift), room("Disadvantage", openNewDisadvantage)),
    part(
      "Favors",
      favorLines(character),
      room("Favor", openNewFavor, isGm() || (writing && builder.favors_left > 0)),
    ),
    part("Faults", faultLines(character), room("Fault", openNewFault, character.editable)),
    !builder && woundTrack(character),
    builder && writing && finishing(character),
  ];
}

function part(title, lines, ...blanks) {
  if (!lines.length && !blanks.some(Boolean)) return null;
  return h("div.stack.part", h("h3.label", title), h("div.traits", lines, blanks));
}

function budget({ points, points_left, superb, superb_cap, great, great_cap }) {
  return h(
    "div.budget",
    h("p", h("b", points_left), ` of ${points} points left`),
    h("div.bar", { vars: { share: points_left / points } }),
    h("p.note", `Superb ${superb} of ${superb_cap} · Great ${great} of ${great_cap}`),
  );
}

function finishing({ id, sheet: { builder } }) {
  return h(
    "div.stack",
    h(
      "ul.to-do",
      builder.to_do.map((text) => h("li", text)),
    ),
    button(
      builder.to_do.length ? "outlined" : "gold",
      () => send({ type: "finish_character", character: id }),
      "Finish character",
    ),
  );
}

function levelStepper(character, { name, level }) {
  const set = (next) => sendQuietly({ type: "set_skill", character: character.id, name, level: next });
  return stepper(name, level, set, climbing(state.table.rules.ladder));
}

function skillLine(character, skill) {
  const onclick = mayWrite(character) && (() => openSkill(character.id, skill));
  const cost = character.sheet.builder && `Costs ${skill.cost}`;
  return trait({ name: skill.name, kind: cost, badge: skill.word, onclick });
}

function openSkill(characterId, { id, name }) {
  openSheet(name, (close) => {
    const character = findCharacter(characterId);
    const skill = character?.sheet.skills?.find((each) => each.id === id);
    if (!skill) return null;
    return [
      character.sheet.builder && budget(character.sheet.builder),
      h("div.row.spread", "Level", levelStepper(character, skill)),
      strikeButton(character, "skill", id, close),
      button("gold", close, "Done"),
    ];
  });
}

function openNewSkill({ id, sheet: { builder } }) {
  writeSheet({
    title: "A new skill",
    label: "Skill",
    placeholder: "Sailing, lying, swordplay…",
    start: { level: 0 },
    more: (draft) => [
      dial("Level", draft, "level", climbing(state.table.rules.ladder)),
      builder && budget(builder),
    ],
    action: "Write it down",
    command: ({ text, level }) => ({ type: "set_skill", character: id, name: text, level }),
  });
}
