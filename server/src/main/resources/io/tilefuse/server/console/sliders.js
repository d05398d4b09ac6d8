/** @file A slider for each axis that the picture does not show, and the choice of a band. */
import { chooser, make, span } from "./dom.js";
import { changeView } from "./view.js";

/** @param {import("./grid.js").Grid} grid @param {import("./api.js").Outline} whole with all its bands @returns {import("./result.js").Panel} */
export function sliders(grid, whole) {
  const rows = grid.others.map((axis, n) => {
    const input = make("input", { type: "range", max: String(grid.axes[axis].size - 1), ariaLabel: grid.name(axis) });
    input.oninput = () => changeView({ slice: grid.slice.with(n, input.valueAsNumber) });
    return { axis, input, value: span("value") };
  });
  const element = make(
    "div",
    { className: "bar" },
    ...rows.map(({ axis, input, value }) => span("slider", span("hint", grid.name(axis)), input, value)),
  );
  if (whole.bands.length > 1) {
    /** @type {[string, string][]} */
    const together = hasColours(whole) ? [["", "all bands"]] : [];
    const bands = chooser("Band", together.concat(whole.bands.map((band) => [band, band])), (band) =>
      changeView({ band, range: [] }),
    );
    bands.value = grid.band;
    element.prepend(bands);
  }
  return {
    element,
    update() {
      rows.forEach(({ axis, input, value }, n) => {
        input.valueAsNumber = grid.slice[n];
        input.ariaValueText = value.textContent = grid.label(axis, grid.slice[n]);
      });
    },
  };
}

/** Whether the bands can be shown together: as lines, or as the colours of a picture. @param {import("./api.js").Outline} whole */
export function hasColours(whole) {
  return whole.axes.length === 1 || (whole.picture !== null && whole.bands.length !== 2);
}
