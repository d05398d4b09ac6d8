/** @file The cells of the current slice as a table, with coordinates along its edges. */
import { make } from "./dom.js";
import { cellText } from "./grid.js";
import { upTo } from "./numbers.js";
import { loader } from "./trouble.js";

const MOST_COLUMNS = 40;
const MOST_CELLS = 4000;

/** @param {import("./grid.js").Grid} grid @param {AbortSignal} closed @returns {import("./result.js").Panel} */
export function tablePanel(grid, closed) {
  const sheet = make("div", { className: "sheet", tabIndex: 0 });
  const isFlat = grid.x < 0;
  const columns = isFlat ? 1 : Math.min(grid.axes[grid.x].size, MOST_COLUMNS);
  const rows = Math.min(grid.axes[grid.y].size, Math.floor(MOST_CELLS / columns));
  const isCut = rows < grid.axes[grid.y].size || (!isFlat && columns < grid.axes[grid.x].size);

  /** @param {(string | null)[][]} channels */
  function table(channels) {
    const headings = isFlat
      ? [grid.name(grid.y), grid.outline.bands.join(", ") || `value ${grid.unit}`]
      : [`${grid.name(grid.y)} \\ ${grid.name(grid.x)}`, ...upTo(columns).map((column) => grid.label(grid.x, column))];
    const body = upTo(rows).map((row) => {
      const cells = upTo(columns).map((column) =>
        cellText(channels, grid.x < grid.y ? column * rows + row : row * columns + column),
      );
      return make(
        "tr",
        {},
        make("th", { scope: "row" }, grid.label(grid.y, row)),
        ...cells.map((text) => make("td", { className: text === "missing" ? "hint" : "" }, text)),
      );
    });
    const cut = `The first ${rows} rows${isFlat ? "" : ` and ${columns} columns`}. Download the result for all of it.`;
    return make(
      "table",
      {},
      ...(isCut ? [make("caption", {}, cut)] : []),
      make("thead", {}, make("tr", {}, ...headings.map((heading) => make("th", { scope: "col" }, heading)))),
      make("tbody", {}, ...body),
    );
  }

  /** @param {{from: number[], query: string}} wanted @param {import("./api.js").Job} job */
  function load({ from }, job) {
    const to = from.map((offset, axis) => (axis === grid.x ? columns - 1 : axis === grid.y ? rows - 1 : offset));
    return grid.cells(from, to, job);
  }

  const loading = loader(sheet, closed, load, (_, channels) => sheet.replaceChildren(channels ? table(channels) : ""));
  return {
    element: make("div", { className: "cells" }, sheet, loading.trouble),
    update: () => loading.want({ from: grid.corner(), query: grid.query }),
  };
}
