import { isGm } from "../../core/table.js";
import { button } from "../../parts/controls.js";
import { send } from "../../parts/moves.js";
import { closing } from "../../parts/sheet.js";

/** A player writes on the sheet until it is finished. After that only the GM does. */
export function mayWrite(character) {
  return isGm() || (character.editable && character.sheet.builder !== null);
}

export function strikeButton(character, part, id, close) {
  const strike = closing(close, () => send({ type: "remove_from_sheet", part, id }));
  return mayWrite(character) && button("outlined.danger", strike, "Strike it from the sheet");
}
