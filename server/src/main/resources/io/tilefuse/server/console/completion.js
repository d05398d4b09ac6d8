/** @file Offers the words that may finish the one being typed. */
import { collections } from "./collections.js";
import { find, make, span } from "./dom.js";
import { input, paint, placeOf } from "./editor.js";
import { quoted, tokens, words } from "./lexer.js";

/** @typedef {{text: string, kind: string}} Offer */

const MOST_OFFERS = 8;
const list = find("completions", HTMLElement);

/** @type {Offer[]} */
let offers = [];
let chosen = 0;
let start = 0;

/** What fits after a token. Fields and axes are those of the collections that the statement names. @param {string} previous */
function candidates(previous) {
  const named = new Set(tokens(input.value).map((token) => token.text));
  const used = collections.filter((collection) => named.has(quoted(collection.name)));
  const near = used.length ? used : collections;
  /** @param {string} kind @param {Iterable<string>} names */
  const offer = (kind, names) => [...new Set(names)].sort().map((name) => ({ text: quoted(name), kind }));
  const stored = offer(
    "collection",
    collections.map((collection) => collection.name),
  );
  const axes = offer(
    "axis",
    near
      .flatMap((collection) => collection.arrays[0]?.axes ?? [])
      .map((axis) => axis.name)
      .filter(Boolean),
  );
  if (previous === ".")
    return offer(
      "field",
      near.flatMap((collection) => collection.fieldNames),
    );
  if (["from", "into", "update", "collection", "view"].includes(previous)) return stored;
  if (previous === "along") return axes;
  return previous === "as"
    ? []
    : [...axes, ...stored, ...offer("keyword", words.keywords), ...offer("function", words.functions)];
}

/** @param {boolean} isAsked whether to offer something even before a first letter */
function suggest(isAsked) {
  const before = tokens(input.value.slice(Math.max(0, input.selectionStart - 2000), input.selectionStart));
  const isInText = ["string", "comment", "number"].includes(before.at(-1)?.kind ?? "");
  const typed = /^\w/.test(before.at(-1)?.text ?? "") ? (before.pop()?.text ?? "") : "";
  const previous = before.findLast((token) => token.kind !== "space")?.text.toLowerCase() ?? "";
  const fitting = !isInText && (isAsked || typed.length > 1 || previous === ".") ? candidates(previous) : [];
  start = input.selectionStart - typed.length;
  // Enter after a whole word must stay a line break.
  const isWhole = fitting.some((offer) => offer.text === typed) && !isAsked;
  show(
    isWhole
      ? []
      : fitting.filter((offer) => offer.text.toLowerCase().startsWith(typed.toLowerCase())).slice(0, MOST_OFFERS),
    0,
  );
}

/** @param {Offer[]} shown @param {number} index */
function show(shown, index) {
  offers = shown;
  chosen = index;
  list.hidden = !offers.length;
  list.replaceChildren(
    ...offers.map((offer, n) =>
      make(
        "li",
        { id: `offer-${n}`, role: "option", ariaSelected: String(n === chosen), onclick: () => accept(offer) },
        offer.text,
        span("hint", offer.kind),
      ),
    ),
  );
  input.setAttribute("aria-activedescendant", offers.length ? `offer-${chosen}` : "");
  if (!offers.length) return;
  const { left, bottom } = placeOf(Math.min(start, input.selectionStart - 1));
  list.style.left = `${Math.min(left, innerWidth - list.offsetWidth - 8)}px`;
  list.style.top = `${bottom + 4}px`;
}

/** @param {Offer} offer */
function accept(offer) {
  input.setRangeText(offer.text, start, input.selectionStart, "end");
  paint();
  close();
}

function close() {
  show([], 0);
}

/** @type {Record<string, () => void>} */
const KEYS = {
  ArrowDown: () => show(offers, (chosen + 1) % offers.length),
  ArrowUp: () => show(offers, (chosen + offers.length - 1) % offers.length),
  Enter: () => accept(offers[chosen]),
  Tab: () => accept(offers[chosen]),
  Escape: close,
};

input.addEventListener("keydown", (event) => {
  if (event.ctrlKey && event.key === " ") {
    suggest(true);
  } else if (offers.length && event.key in KEYS && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    KEYS[event.key]();
  } else {
    close();
    return;
  }
  event.preventDefault();
});
input.addEventListener("input", (event) =>
  event instanceof InputEvent && event.inputType === "insertText" ? suggest(false) : close(),
);
input.addEventListener("blur", close);
input.addEventListener("click", close);
list.addEventListener("mousedown", (event) => event.preventDefault()); // Keeps the focus in the editor.
