/** @file The editor: a plain text area, with a coloured copy of its text behind it. It fires "painted" after any change. */
import { find, span } from "./dom.js";
import { tokens } from "./lexer.js";

/** A longer statement is mostly a literal, and is left plain so that typing stays quick. */
const MOST_COLOURED = 20_000;

export const input = find("text", HTMLTextAreaElement);
const painted = find("painted", HTMLElement);
const problem = find("problem", HTMLElement);

/** @param {number} mistake the offset of a token to underline */
export function paint(mistake = -1) {
  const text = input.value;
  const coloured = tokens(text.slice(0, MOST_COLOURED));
  // A mistake at the very end, or in blank space, is shown on the token before it.
  const wrong = coloured.findLast(
    (token) => token.start <= mistake && token.kind !== "space" && mistake < MOST_COLOURED,
  );
  painted.replaceChildren(
    ...coloured.map((token) => span(token === wrong ? `${token.kind} mistake` : token.kind, token.text)),
    `${text.slice(MOST_COLOURED)}\n`,
  );
  painted.scrollTop = input.scrollTop;
  input.dispatchEvent(new Event("painted"));
}

/** @param {string} text */
export function write(text) {
  input.value = text;
  showProblem("");
}

let shown = "";

/** Takes a message away, unless another has taken its place. @param {string} message */
export function withdrawProblem(message) {
  if (message && message === shown) showProblem("");
}

/** Shows a message under the editor, and underlines its place. @param {string} message @param {string} [statement] which it is about */
export function showProblem(message, statement) {
  shown = message;
  const [, line, column] = /^error \d+ at line (\d+), column (\d+)/.exec(message) ?? [];
  input.ariaInvalid = String(Boolean(line));
  if (!line || statement !== input.value) {
    problem.textContent = message;
    paint();
    return;
  }
  // The underline takes the place of the message's own excerpt and caret.
  problem.textContent = message.replace(/\n.*\n +\^/, "").replace(/\n +/g, "\n");
  const lines = statement.split("\n").slice(0, Number(line));
  const ahead = [...(lines.pop() ?? "")].slice(0, Number(column) - 1).join("");
  paint([...lines, ahead].join("\n").length);
}

/** Where the character at an offset is on the screen. @param {number} offset */
export function placeOf(offset) {
  let start = 0;
  for (const token of painted.children) {
    start += token.textContent?.length ?? 0;
    if (start > offset) return token.getBoundingClientRect();
  }
  return input.getBoundingClientRect();
}

input.addEventListener("input", () => paint());
input.addEventListener("scroll", () => (painted.scrollTop = input.scrollTop));
