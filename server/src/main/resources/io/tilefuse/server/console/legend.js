/** @file The colour bar, and the controls of colour map and range. */
import { watched } from "./activity.js";
import { explained, json } from "./api.js";
import { chooser, make, span } from "./dom.js";
import { showProblem } from "./editor.js";
import { rounded } from "./numbers.js";
import { changeView, view } from "./view.js";

export class Legend {
  #plane;
  #bar = span("ramp");
  #ends = ["Lowest value", "Highest value"].map((ariaLabel) =>
    make("input", { ariaLabel, type: "number", step: "any" }),
  );
  #maps;

  /** @param {import("./grid.js").Grid} grid @param {import("./api.js").Plane} plane */
  constructor(grid, plane) {
    this.#plane = plane;
    this.#maps = chooser(
      "Colour map",
      Object.keys(plane.colormaps).map((name) => [name, name]),
      (colormap) => changeView({ colormap }),
    );
    for (const end of this.#ends)
      end.onchange = () =>
        changeView({ range: this.#ends.map((input) => input.valueAsNumber).filter(Number.isFinite) });
    const fit = make("button", { title: "Fit the range to this slice", onclick: () => fitRange(grid) }, "Fit");
    // Several bands are the picture's own red, green and blue.
    const isMixed = grid.outline.bands.length > 1;
    this.#bar.classList.toggle("mixed", isMixed);
    this.element = make(
      "div",
      { className: "legend", role: "group", ariaLabel: "Legend" },
      ...(isMixed ? [] : [this.#maps]),
      span("scale", this.#ends[0], this.#bar, this.#ends[1], span("hint", grid.unit)),
      fit,
    );
  }

  /** The view's choices, where they can be drawn, and otherwise the array's defaults. */
  get look() {
    const { colormap, colormaps, range } = this.#plane;
    const isUsable = view.range.length === 2 && view.range[0] !== view.range[1];
    return {
      colormap: Object.hasOwn(colormaps, view.colormap) ? view.colormap : colormap,
      range: isUsable ? view.range : [range.lo, range.hi],
    };
  }

  update() {
    const { colormap, range } = this.look;
    this.#maps.value = colormap;
    this.#bar.style.setProperty("--stops", this.#plane.colormaps[colormap].replace(/\w+/g, "#$&"));
    this.#ends.forEach((end, n) => {
      if (end !== document.activeElement) end.value = String(rounded(range[n], range[1] - range[0]));
    });
  }
}

/** @param {import("./grid.js").Grid} grid */
async function fitRange({ query, band, slice }) {
  try {
    /** @type {import("./api.js").Outline | null} */
    const outline = await watched((job) => json("view", { query, band, slice }, job));
    if (outline?.picture) changeView({ range: [outline.picture.range.lo, outline.picture.range.hi] });
  } catch (failure) {
    showProblem(explained(failure), query);
  }
}
