import { h } from "../core/dom.js";
import { redraw } from "../core/state.js";
import { pictureAddress } from "../core/table.js";

// The tower keeps only its newest pictures.
const gone = new Set();

export function picture(name, alt, kind = "photo") {
  if (!name || gone.has(name)) return null;
  const onerror = () => {
    gone.add(name);
    redraw();
  };
  return h(`img.${kind}`, { src: pictureAddress(name), alt, onerror });
}

export function trayPicture(name) {
  return picture(name, "The tray, with the tower's reading drawn on it");
}
