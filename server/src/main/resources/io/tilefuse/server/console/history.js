/** @file The statements that this user last ran in this browser, and the rules for replacing the editor's text. */
import { find, make } from "./dom.js";
import { input, write } from "./editor.js";

const MOST_KEPT = 50;
const LONGEST_KEPT = 20_000;

/** Where the browser keeps them, once it is known who the user is. */
let key = "";

/** @param {string} user empty if the server has none */
export function openHistory(user) {
  key = user ? `tilefuse.history.${user}` : "tilefuse.history";
  list();
}

export function eraseHistory() {
  localStorage.removeItem(key);
}

/** @returns {string[]} */
function stored() {
  return JSON.parse(localStorage.getItem(key) ?? "[]");
}

/** @param {string} statement */
export function remember(statement) {
  if (!key || !statement.trim() || statement.length > LONGEST_KEPT) return;
  localStorage.setItem(
    key,
    JSON.stringify([statement, ...stored().filter((old) => old !== statement)].slice(0, MOST_KEPT)),
  );
  list();
}

/** The editor's text when it was last run or put there, and whether the user has gone into it since. */
let settled = "";
let isEntered = false;

export function settleText() {
  settled = input.value;
  isEntered = false;
}

/** Whether the user is writing a statement, or has left one unfinished. */
export function isEditing() {
  return input.value.trim() !== "" && (input.value !== settled || (isEntered && document.activeElement === input));
}

/** Puts a statement into the editor. What the user had typed there goes into the history. @param {string} statement */
export function replaceText(statement) {
  if (input.value !== settled && input.value !== statement) remember(input.value);
  write(statement);
  settleText();
}

/** Puts a statement that the user did not ask for into the editor, unless that is in use. @param {string} statement */
export function offerText(statement) {
  if (!isEditing()) replaceText(statement);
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

input.addEventListener("pointerdown", () => (isEntered = true));
input.addEventListener("keydown", (event) => (isEntered ||= !(event.ctrlKey || event.metaKey)));
