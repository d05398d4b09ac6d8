/** @file Carries the view and the typed text over a reload of this tab. */
import { input, write } from "./editor.js";
import { isEditing, settleText } from "./history.js";
import { changeView, view, viewFrom } from "./view.js";

const KEY = "tilefuse.tab";
const LONGEST_TEXT = 1 << 20;

let user = "";

function store() {
  const text = input.value.length > LONGEST_TEXT ? "" : input.value;
  sessionStorage.setItem(KEY, JSON.stringify({ user, text, isEditing: isEditing(), view }));
}

/** @param {string} name of the user, since another's are not brought back @param {boolean} isShared whether the view comes from a link instead */
export function recall(name, isShared) {
  user = name;
  const saved = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  if (saved?.user === user && !input.value) {
    write(saved.text);
    if (!saved.isEditing && (isShared || saved.text === saved.view.query)) settleText();
    if (!isShared) changeView(viewFrom(saved.view), false);
  }
  // A phone may discard a hidden page without another word.
  document.addEventListener("visibilitychange", store);
  addEventListener("pagehide", store);
}

export function forgetTab() {
  document.removeEventListener("visibilitychange", store);
  removeEventListener("pagehide", store);
  sessionStorage.removeItem(KEY);
}
