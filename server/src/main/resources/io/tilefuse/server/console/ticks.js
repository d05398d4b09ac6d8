/** @file Where an axis gets its ticks: at round numbers, and at the starts of years, months, days or hours. */
import { brief, upTo } from "./numbers.js";

/** @typedef {{at: number, label: string}} Tick */

const LETTER_PIXELS = 7;
const GAP_PIXELS = 22;

/** Each part of a date: its place in the text, the number that it starts from, and its round steps. The finest is first. */
const DATE_PARTS = [
  { pattern: /^-?\d+-\d+-\d+.(\d+)(?::\d+)?/, origin: 0, steps: [1, 3, 6, 12] },
  { pattern: /^-?\d+-\d+-(\d+)/, origin: 1, steps: [1, 2, 7, 14] },
  { pattern: /^-?\d+-(\d+)/, origin: 1, steps: [1, 2, 3, 6] },
  { pattern: /^(-?\d+)/, origin: 0, steps: [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 10_000] },
];

/** The least of 1, 2 and 5 times a power of ten that reaches a size. @param {number} least */
function roundStep(least) {
  const power = Math.floor(Math.log10(least));
  return [1, 2, 5, 10].map((digit) => Number(`${digit}e${power}`)).find((step) => step >= least) ?? least;
}

/** Round values within a range. @param {number} lo @param {number} hi @param {number} most @returns {Tick[]} */
export function valueTicks(lo, hi, most) {
  const step = roundStep((hi - lo) / most);
  const first = Math.ceil(lo / step);
  const values = upTo(Math.floor(hi / step) - first + 1).map((n) => Number(((first + n) * step).toPrecision(15)));
  // One notation for all, or 0.000001 would stand beside 5e-7.
  const hasPowers = values.some((value) => String(value).includes("e"));
  return [...new Set(values)].map((at) => ({ at, label: hasPowers && at ? at.toExponential() : String(at) }));
}

/**
 * Ticks at some offsets of an axis, whose labels fit side by side.
 * @param {import("./grid.js").Grid} grid @param {number} axis @param {number} first offset @param {number} last
 * @param {number} pixels from the first to the last
 * @returns {Tick[]}
 */
export function axisTicks(grid, axis, first, last, pixels) {
  const { hasDates, coordinates, lo } = grid.axes[axis];
  /** The offsets that a label takes up. @param {string} label */
  const room = (label) => ((GAP_PIXELS + LETTER_PIXELS * label.length) * (last - first + 1)) / Math.max(1, pixels);
  const dates = hasDates && coordinates.length ? dateTicks(coordinates, first, last, room) : [];
  if (dates.length > 1) return dates;
  /** @param {number} offset */
  const label = (offset) => brief(grid.label(axis, offset));
  const step = roundStep(Math.max(1, ...[first, Math.min(first + 1, last), last].map((offset) => room(label(offset)))));
  const shift = coordinates.length ? 0 : lo;
  const start = Math.ceil((first + shift) / step) * step - shift;
  return upTo(Math.floor((last - start) / step) + 1).map((n) => ({
    at: start + n * step,
    label: label(start + n * step),
  }));
}

/** Reads the dates' texts, and so serves any calendar. @param {string[]} dates @param {number} first @param {number} last @param {(label: string) => number} room */
function dateTicks(dates, first, last, room) {
  for (const { pattern, origin, steps } of DATE_PARTS) {
    const starts = [];
    for (let at = first, before = pattern.exec(dates[at - 1] ?? "")?.[0]; at <= last; at++) {
      const [label, number] = pattern.exec(dates[at]) ?? [];
      if (label && label !== before) starts.push({ at, label, number: Number(number) - origin });
      before = label;
    }
    // The axis may begin in the middle of a period, which then gets no tick.
    const [rest, nextRest] = starts.slice(0, 2).map(({ at, label }) => dates[at].slice(label.length));
    if (starts[0]?.at === 0 && rest > nextRest) starts.shift();
    for (const step of steps) {
      // The 29th would crowd the 1st.
      const round = starts.filter(({ number }) => number % step === 0 && (origin === 0 || step < 2 || number < 28));
      const fits = round.every((tick, n) => n === 0 || tick.at - round[n - 1].at >= room(tick.label));
      if (fits && round.length > 1) return round.map(({ at, label }) => ({ at, label: label.replace("T", " ") }));
    }
  }
  return [];
}
