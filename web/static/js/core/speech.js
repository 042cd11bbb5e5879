// Results reach a screen reader always, and the phone's speaker on request.

import { h } from "./dom.js";
import { preference } from "./state.js";

export const canSpeak = "speechSynthesis" in window;

const announcer = document.getElementById("announcer");

export function speak(text) {
  // Voices skip a sign or call it a dash.
  const words = text.replace(/(^|[\s(])[−-](?=\d)/g, "$1minus ").replace(/\+(?=\d)/g, " plus ");
  const utterance = new SpeechSynthesisUtterance(words.replace(/ +/g, " "));
  utterance.lang = "en";
  speechSynthesis.speak(utterance);
}

/** What is `secret` is kept from the speaker, which the whole table hears. */
export function announce(text, { secret = false } = {}) {
  // A new element each time, so that the same result twice is read twice.
  announcer.replaceChildren(h("p", text));
  if (canSpeak && preference("speak") && !secret) speak(text);
}
