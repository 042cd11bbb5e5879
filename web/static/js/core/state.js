// What the tower last told this phone. Every screen is drawn from it, whole, on each change.

export const state = { table: null, tower: null };

const painters = new Set();

/** Calls `paint` on every redraw, until the function returned is called. */
export function onRedraw(paint) {
  painters.add(paint);
  return () => painters.delete(paint);
}

export function redraw() {
  if (state.table && state.tower) for (const paint of [...painters]) paint();
}

/** Changes part of a draft or other local state, and shows it. */
export function change(draft, values) {
  Object.assign(draft, values);
  redraw();
}

// Private browsing may forbid storage. A preference then lasts until the page closes.
const preferences = new Map();

export function preference(name) {
  try {
    return preferences.get(name) ?? JSON.parse(localStorage.getItem(name));
  } catch {
    return null;
  }
}

export function prefer(name, value) {
  preferences.set(name, value);
  redraw();
  try {
    localStorage.setItem(name, JSON.stringify(value));
  } catch {
    // Kept in `preferences` instead.
  }
}
