// Questions that every screen asks about the table.

import { state } from "./state.js";

export const isGm = () => state.table.you.role === "gm";
export const isSeated = () => state.table.you.role !== "guest";
export const myCharacters = () => state.table.characters.filter((character) => character.mine);
export const findCharacter = (id) => state.table.characters.find((character) => character.id === id);
export const findDeclaration = (id) => state.table.queue.find((declaration) => declaration.id === id);

/** The preference that says which character this phone has in hand. */
export const playingKey = () => `playing ${state.table.campaign.id}`;

/** The rule set that a roll or declaration was made under, which need not be the campaign's. */
export function rulesOf({ rules }) {
  return state.table.rule_sets.find(({ id }) => id === rules) ?? state.table.rules;
}

/** Whether to show the controls for one side of a roll. The tower has the last word. */
export function mayActFor(side) {
  return isGm() || (isSeated() && side.player === state.table.you.name);
}

export function pictureAddress(name) {
  return `/api/pictures/${encodeURIComponent(name)}`;
}
