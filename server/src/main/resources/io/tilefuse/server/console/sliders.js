/** @file For each axis that the picture does not show: a slider, steps, and a field to type in. Also the choice of a band. */
import { ALL_BANDS, canMix } from "./colours.js";
import { chooser, make, span } from "./dom.js";
import { upTo } from "./numbers.js";
import { changeView } from "./view.js";

/** @param {import("./grid.js").Grid} grid @param {import("./api.js").Outline} whole with all its bands @returns {import("./result.js").Panel} */
export function sliders(grid, whole) {
  const rows = grid.others.map((_, n) => slider(grid, n));
  const element = make("div", { className: "bar" }, ...rows.map((row) => row.element));
  if (whole.bands.length > 1) {
    /** @type {[string, string][]} */
    const together = canMix(whole) ? [[ALL_BANDS, whole.picture ? "all, as colours" : "all bands"]] : [];
    const bands = chooser("Band", together.concat(whole.bands.map((band) => [band, band])), (band) =>
      changeView({ band, range: [], fit: [] }),
    );
    bands.value = grid.band || ALL_BANDS;
    element.prepend(bands);
  }
  return { element, update: () => rows.forEach((row) => row.update()) };
}

/** @param {import("./grid.js").Grid} grid @param {number} n which of the slice's axes @returns {import("./result.js").Panel} */
function slider(grid, n) {
  const axis = grid.others[n];
  const [name, last] = [grid.name(axis), grid.axes[axis].size - 1];
  /** @param {number} offset */
  const go = (offset) => changeView(grid.sliceOf(grid.slice.with(n, offset)));
  const input = make("input", { type: "range", max: String(last), ariaLabel: name });
  input.oninput = () => go(input.valueAsNumber);
  const [back, forth] = [-1, 1].map((step) =>
    make(
      "button",
      { ariaLabel: `${step < 0 ? "Previous" : "Next"} ${name}`, onclick: () => go(grid.slice[n] + step) },
      step < 0 ? "‹" : "›",
    ),
  );
  const field = make("input", { className: "value", ariaLabel: `Go to ${name}`, autocomplete: "off" });
  const complaint = make("span", { role: "alert" });
  let isTyping = false;
  field.oninput = () => (isTyping = true);
  field.onblur = field.onchange = () => {
    if (!isTyping) return;
    const typed = field.value.trim();
    const offset = offsetOf(grid, axis, typed);
    isTyping = false;
    go(offset < 0 ? grid.slice[n] : offset);
    if (offset < 0)
      complaint.textContent = `${name} has no ${typed}. It runs from ${grid.label(axis, 0)} to ${grid.label(axis, last)}.`;
  };
  field.onkeydown = (event) => {
    const step = { ArrowDown: -1, ArrowUp: 1 }[event.key];
    if (step && !isTyping) go(grid.slice[n] + step);
  };
  return {
    element: span("slider", span("hint", name), input, back, field, forth, complaint),
    update() {
      const offset = (input.valueAsNumber = grid.slice[n]);
      input.ariaValueText = grid.label(axis, offset);
      if (!isTyping) field.value = input.ariaValueText;
      field.size = Math.min(24, Math.max(4, field.value.length, grid.label(axis, last).length));
      complaint.textContent = "";
      back.ariaDisabled = String(offset === 0);
      forth.ariaDisabled = String(offset === last);
    },
  };
}

/** The step that a typed date, number or label means, or -1. @param {import("./grid.js").Grid} grid @param {number} axis @param {string} typed */
function offsetOf(grid, axis, typed) {
  const { coordinates, hasDates } = grid.axes[axis];
  const exact = grid.offsetOf(axis, typed);
  if (exact >= 0 || !typed || !coordinates.length) return exact;
  if (hasDates) return offsetOfDate(coordinates, typed);
  const distances = coordinates.map((coordinate) => Number(coordinate) - Number(typed));
  if (!distances.some((distance) => distance <= 0) || !distances.some((distance) => distance >= 0))
    return coordinates.findIndex((label) => label.toLowerCase() === typed.toLowerCase());
  return upTo(distances.length).reduce((a, b) => (Math.abs(distances[b]) < Math.abs(distances[a]) ? b : a));
}

/**
 * The first step in the period that is typed. A date that is finer than the steps, such as a day of monthly data, means
 * the step whose period holds it.
 * @param {string[]} dates @param {string} typed
 */
function offsetOfDate(dates, typed) {
  /** @param {string} date */
  const partsOf = (date) => (date.match(/^-?\d+|\d+/g) ?? []).map(Number);
  if (!/^-?\d{3,}(\D+\d{1,2}){0,5}\D*$/.test(typed)) return -1;
  const [wanted, steps] = [partsOf(typed), dates.map(partsOf)];
  for (let count = wanted.length; count > 0; count--) {
    const within = upTo(steps.length).filter((n) =>
      wanted.slice(0, count).every((part, place) => part === (steps[n][place] ?? 0)),
    );
    if (within.length) return count === wanted.length || within.length === 1 ? within[0] : -1;
  }
  return -1;
}
