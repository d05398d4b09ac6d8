/** @file The statements that were last run in this browser. */
import { find, make } from "./dom.js";
import { input, write } from "./editor.js";

const KEY = "tilefuse.history";
const MOST_KEPT = 50;
const LONGEST_KEPT = 20_000;

/** @returns {string[]} */
function stored() {
  return JSON.parse(localStorage.getItem(KEY) ?? "[]");
}

/** @param {string} statement */
export function remember(statement) {
  if (!statement.trim() || statement.length > LONGEST_KEPT) return;
  localStorage.setItem(
    KEY,
    JSON.stringify([statement, ...stored().filter((old) => old !== statement)].slice(0, MOST_KEPT)),
  );
  list();
}

let placed = "";

/** Puts a statement into the editor. What the user had typed there goes into the history. @param {string} statement */
export function replaceText(statement) {
  if (input.value !== placed && input.value !== statement) remember(input.value);
  placed = statement;
  write(statement);
}

/** An entry may write, so a click only brings it back. */
function list() {
  const entries = stored().map((statement) => {
    const onclick = () => {
      replaceText(statement);
      input.focus();
    };
    return make("li", {}, make("button", { title: statement, onclick }, statement));
  });
  find("history", HTMLElement).replaceChildren(...entries);
}

list();
