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
/** The offer that the user has moved to, or -1. */
let chosen = -1;
let start = 0;

/** What fits after a token. Fields and axes are those of the collections that the statement names. @param {string} previous @param {string} earlier the one before that */
function candidates(previous, earlier) {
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
  const parts = offer("part of a date", words.dateParts);
  const isAxis = ["time", ...axes.map((axis) => axis.text.toLowerCase())].includes(earlier);
  if (previous === "every" || (previous === "." && isAxis)) return parts;
  if (previous === ".")
    return offer(
      "field",
      near.flatMap((collection) => collection.fieldNames),
    );
  if (["from", "into", "update", "collection", "view"].includes(previous)) return stored;
  if (previous === "along") return axes;
  if (previous === "as") return [];
  const all = [
    ...axes,
    ...stored,
    ...offer("keyword", words.keywords),
    ...offer("function", words.functions),
    ...offer("word", words.clauseWords),
  ];
  return (previous === "by" ? [...parts, ...all] : all).filter(
    ({ text }, n, list) => list.findIndex((other) => other.text === text) === n,
  );
}

/** @param {boolean} isAsked whether to offer something even before a first letter */
function suggest(isAsked) {
  const before = tokens(input.value.slice(Math.max(0, input.selectionStart - 2000), input.selectionStart));
  const isInText = ["string", "comment", "number"].includes(before.at(-1)?.kind ?? "");
  const typed = /^\w/.test(before.at(-1)?.text ?? "") ? (before.pop()?.text ?? "") : "";
  const [previous = "", earlier = ""] = before
    .filter((token) => token.kind !== "space")
    .map((token) => token.text.toLowerCase())
    .reverse();
  const fitting = !isInText && (isAsked || typed.length > 1 || previous === ".") ? candidates(previous, earlier) : [];
  start = input.selectionStart - typed.length;
  const isWhole = fitting.some((offer) => offer.text === typed) && !isAsked;
  show(
    isWhole
      ? []
      : fitting.filter((offer) => offer.text.toLowerCase().startsWith(typed.toLowerCase())).slice(0, MOST_OFFERS),
    isAsked ? 0 : -1,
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
  input.setAttribute("aria-activedescendant", chosen >= 0 ? `offer-${chosen}` : "");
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
  show([], -1);
}

/** @type {Record<string, () => void>} */
const KEYS = {
  ArrowDown: () => show(offers, (chosen + 1) % offers.length),
  ArrowUp: () => show(offers, (Math.max(0, chosen) + offers.length - 1) % offers.length),
  Enter: () => accept(offers[chosen]),
  Tab: () => accept(offers[Math.max(0, chosen)]),
  Escape: close,
};

input.addEventListener("keydown", (event) => {
  // Enter stays a line break until an offer has been chosen.
  const isOurs = offers.length > 0 && event.key in KEYS && (event.key !== "Enter" || chosen >= 0);
  if (event.ctrlKey && event.key === " ") {
    suggest(true);
  } else if (isOurs && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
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
