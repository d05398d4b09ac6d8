/** @file Lets the numbers of the query that shows be dragged sideways, or stepped with Alt and an arrow, while the picture follows. */
import { find } from "./dom.js";
import { input, paint } from "./editor.js";
import { remember, settleText } from "./history.js";
import { coalesced, pause } from "./latest.js";
import { tokens } from "./lexer.js";
import { retune } from "./runner.js";
import { view } from "./view.js";

/** @typedef {{start: number, end: number, token: number}} Literal its place in the text, with its sign, and among the tokens */

const DECIMAL = /^(-?\d{1,15})(?:\.(\d{1,15}))?((?:e[+-]?\d+)?(?:[cosfdl]|us|ul)?)$/i;
const PIXELS_A_STEP = 4;

/** A picture that takes longer than this is overtaken by the next value. */
const LONGEST_WAIT_MILLISECONDS = 1000;

const painted = find("painted", HTMLElement);

/** The numbers that may be changed. Those in brackets choose cells, and so would make another picture. */
function literals() {
  /** @type {Literal[]} */
  const found = [];
  if (![view.query, tuned].includes(input.value) || !document.querySelector(".frame")) return found;
  const all = tokens(input.value);
  let depth = 0;
  all.forEach(({ kind, text, start }, token) => {
    depth += Number(text === "[") - Number(text === "]");
    if (kind !== "number" || depth > 0 || !DECIMAL.test(text) || all[token - 1]?.text === ".") return;
    const before = all[token - (all[token - 2]?.kind === "space" ? 3 : 2)];
    const isSigned =
      all[token - 1]?.text === "-" && (before?.kind === "keyword" || /^[-+*/=<>({,;]$/.test(before?.text));
    found.push({ start: start - Number(isSigned), end: start + text.length, token });
  });
  return found;
}

/** @param {PointerEvent} event */
function literalUnder({ clientX, clientY }) {
  return literals().find(({ token }) =>
    [...(painted.children[token]?.getClientRects() ?? [])].some(
      (box) => clientX >= box.left && clientX <= box.right && clientY >= box.top && clientY <= box.bottom,
    ),
  );
}

/** A function that moves a number from its present value by steps of its last digit. @param {Literal} literal */
function stepper({ start, end }) {
  const text = input.value;
  const [, whole, fraction = "", ending] = DECIMAL.exec(text.slice(start, end)) ?? [];
  const unit = 10n ** BigInt(fraction.length);
  return (/** @type {number} */ steps) => {
    const moved = BigInt(whole + fraction) + BigInt(steps);
    const size = moved >= 0 ? moved : /^(c|u.)$/i.test(ending) ? 0n : -moved;
    // Two minus signs side by side would begin a comment.
    const sign = moved >= 0 || !size ? "" : text[start - 1] === "-" ? " -" : "-";
    const decimals = fraction && `.${String(size % unit).padStart(fraction.length, "0")}`;
    const number = `${sign}${size / unit}${decimals}${ending}`;
    input.value = text.slice(0, start) + number + text.slice(end);
    input.setSelectionRange(start + number.length, start + number.length);
    tuned = input.value;
    settleText();
    paint();
    void follow();
  };
}

/** The text as the last step left it, which the picture may not have reached yet. */
let tuned = "";

/** Each value is drawn before the next is asked for. Otherwise a quick hand would abort them all. */
const follow = coalesced(async () => {
  if (tuned !== input.value || tuned === view.query || !retune(tuned)) return;
  const deadline = performance.now() + LONGEST_WAIT_MILLISECONDS;
  while (document.querySelector('.frame[aria-busy="true"]') && performance.now() < deadline) await pause(10);
});

input.addEventListener("pointermove", (event) => {
  if (!event.buttons) input.classList.toggle("draggable", Boolean(literalUnder(event)));
});

input.addEventListener("pointerdown", (down) => {
  const literal = down.button === 0 && !down.shiftKey ? literalUnder(down) : undefined;
  if (!literal) return;
  const step = stepper(literal);
  const ended = new AbortController();
  let steps = 0;
  /** @param {PointerEvent} event */
  const move = (event) => {
    const now = Math.trunc((event.clientX - down.clientX) / PIXELS_A_STEP) * (event.shiftKey ? 10 : 1);
    if (now === steps) return;
    input.classList.add("dragged");
    step((steps = now));
  };
  const end = () => {
    ended.abort();
    if (!input.classList.contains("dragged")) return;
    input.classList.remove("dragged");
    input.setSelectionRange(literal.start, literal.start);
    remember(input.value);
  };
  addEventListener("pointermove", move, { signal: ended.signal });
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, end, { signal: ended.signal });
});

input.addEventListener("keydown", (event) => {
  const steps = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  const caret = input.selectionStart;
  const literal =
    event.altKey && steps ? literals().find(({ start, end }) => start <= caret && caret <= end) : undefined;
  if (!literal || !steps) return;
  event.preventDefault();
  stepper(literal)(steps * (event.shiftKey ? 10 : 1));
});
