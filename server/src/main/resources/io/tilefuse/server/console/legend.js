/** @file The colour bar with its keys, and the controls of colour map and range. */
import { watched } from "./activity.js";
import { explained, json } from "./api.js";
import { PALETTE, coloursOf, isRange } from "./colours.js";
import { chooser, make, span } from "./dom.js";
import { rounded } from "./numbers.js";
import { changeView, view } from "./view.js";

export class Legend {
  #grid;
  #plane;
  #bar = span("ramp");
  #ends = ["Lowest value", "Highest value"].map((ariaLabel) => make("input", { ariaLabel, autocomplete: "off" }));
  #beyond = [span("key"), span("key")];
  #complaint = make("span", { role: "alert" });
  #maps;

  /** @param {import("./grid.js").Grid} grid @param {import("./api.js").Plane} plane @param {AbortSignal} closed */
  constructor(grid, plane, closed) {
    this.#grid = grid;
    this.#plane = plane;
    this.#maps = chooser(
      "Colour map",
      [...(plane.palette ? [PALETTE] : []), ...Object.keys(plane.colormaps)].map((name) => [name, name]),
      (colormap) => changeView({ colormap }),
    );
    for (const end of this.#ends) {
      end.onchange = () => this.#takeRange();
      end.oninput = () => (end.size = Math.max(3, end.value.length));
    }
    const fit = make("button", { title: "Fit the range to this slice", onclick: () => this.#fit(closed) }, "Fit");
    const { isMixed } = coloursOf(grid, plane);
    this.element = make(
      "div",
      { className: "legend", role: "group", ariaLabel: "Legend" },
      ...(isMixed ? [] : [this.#maps]),
      span("scale", this.#ends[0], this.#bar, this.#ends[1], span("unit", grid.unit)),
      fit,
      span("keys", ...(isMixed ? [] : this.#beyond), span("key missing", "missing")),
      this.#complaint,
    );
  }

  update(isTyping = true) {
    const { name, stops, range } = coloursOf(this.#grid, this.#plane);
    this.#maps.value = name;
    this.#bar.style.setProperty("--stops", String(stops));
    this.#complaint.textContent = "";
    this.#ends.forEach((end, n) => {
      const text = spelledEnds(range)[n];
      if (!(isTyping && end === document.activeElement)) end.value = text;
      end.size = Math.max(3, end.value.length);
      end.disabled = this.#beyond[n].hidden = name === PALETTE;
      this.#beyond[n].textContent = beyondTexts(range)[n];
      this.#beyond[n].style.setProperty("--key", stops[n * (stops.length - 1)]);
    });
  }

  #takeRange() {
    const range = this.#ends.map(({ value }) => (value.trim() ? Number(value.replace("−", "-")) : NaN));
    if (isRange(range)) return changeView({ range });
    this.update(false);
    this.#complaint.textContent = "A range is two different numbers, such as -2.5 and 1e3.";
  }

  /** @param {AbortSignal} closed */
  async #fit(closed) {
    const { source, slice } = this.#grid;
    try {
      /** @type {import("./api.js").Outline} */
      const { picture } = await watched((job) => json("view", { ...source, slice, fit: "on" }, job));
      if (picture && !closed.aborted) changeView({ fit: [picture.range.lo, picture.range.hi], range: [] });
    } catch (failure) {
      this.#complaint.textContent = explained(failure);
    }
  }
}

/** Typed ends in full, and others with as many digits as matter. @param {number[]} range */
export function spelledEnds(range) {
  return range.map((end) => String(range === view.range ? end : rounded(end, range[1] - range[0])));
}

/** The values that the first and the last colour stand for. @param {number[]} range which may fall */
export function beyondTexts(range) {
  return spelledEnds(range).map((end, n) => `${range[n] < range[1 - n] ? "≤" : "≥"} ${end}`);
}
