/** @file Links to a result, or to the slice that shows, as a file. They use GET, so nothing is written. */
import { report } from "./activity.js";
import { address, fitsInUrl, received, request } from "./api.js";
import { chooser, make } from "./dom.js";
import { fileName, save } from "./saving.js";

const WITH_COORDINATES = '{"coordinates": true}';

/** A file of more cells goes straight to the disk, and not through the page's memory. */
const MOST_HELD_CELLS = 50_000_000;

/**
 * The page fetches the file, since a browser tells little of a download that fails.
 * @param {string} text @param {string} name @param {string} path @param {import("./api.js").Parameters} parameters
 * @param {boolean} isLarge whether the page only sees that the file begins well, and leaves the rest to the browser
 */
function link(text, name, path, parameters, isLarge) {
  const href = address(path, parameters);
  /** @param {import("./api.js").Job} job */
  async function produce(job) {
    const response = await request(path, parameters, job);
    if (!isLarge) return received(response.blob());
    await response.body?.cancel();
    report(`${name} is large. The browser's list of downloads shows how it goes.`);
    return href;
  }
  /** @param {Event} event */
  const onclick = (event) => {
    event.preventDefault();
    void save(name, produce);
  };
  return make("a", { href, download: name, onclick }, text);
}

/** The formats that can hold an array. @param {import("./grid.js").Grid} grid @param {import("./api.js").Outline} whole with all its bands @returns {import("./result.js").Panel} */
export function arrayDownloads(grid, whole) {
  const links = make("span");
  const scope = chooser(
    "What to download",
    [
      ["", "Download all"],
      ["slice", "Download this slice"],
    ],
    update,
  );
  let shown = "";

  function update() {
    const isSlice = scope.value !== "";
    const key = `${isSlice && grid.slice} ${grid.query}`;
    if (key === shown) return;
    shown = key;
    const source = { ...grid.source, band: isSlice ? grid.band : "" };
    const { cellType, bands } = isSlice ? grid.outline : whole;
    const cells = isSlice ? grid.axes[grid.y].size * (grid.axes[grid.x]?.size ?? 1) : grid.cellCount;
    const isLarge = cells * Math.max(1, bands.length) > MOST_HELD_CELLS;
    /** @param {string} text @param {string} format @param {string} ending @param {boolean} hasAxes whether a slice can keep its date, on an axis of one step */
    const file = (text, format, ending, hasAxes, options = "") => {
      const name = fileName(["result", source.band, ...(isSlice ? grid.labels : [])], ending);
      const subset = isSlice ? subsetOf(grid, hasAxes) : "";
      return link(text, name, "view/file", { ...source, subset, export: format, options }, isLarge);
    };
    const isFlat = grid.axes.length - (isSlice ? grid.others.length : 0) === 2;
    const isBytes = !/short|long|int|float|double|octet/.test(cellType);
    links.replaceChildren(
      file("netCDF", "netcdf", "nc", true),
      ...(isFlat ? [file("TIFF", "tiff", "tif", false)] : []),
      ...(isFlat && isBytes ? [file("PNG", "png", "png", false)] : []),
      file("Zarr", "zarr", "zarr.zip", true),
      file("NumPy", "npy", "npy", false),
      file("CSV", "csv", "csv", true, WITH_COORDINATES),
    );
  }

  const hasParts = grid.others.length > 0 || grid.band !== "";
  return {
    element: make("span", {}, hasParts ? scope : make("span", { className: "hint" }, "Download"), links),
    update,
  };
}

/** @param {import("./grid.js").Grid} grid @param {boolean} keepsAxes */
function subsetOf(grid, keepsAxes) {
  /** @param {number} offset @param {number} axis */
  const selection = (offset, axis) =>
    grid.others.includes(axis) ? (keepsAxes ? `${offset}:${offset}` : offset) : `0:${grid.axes[axis].size - 1}`;
  return grid.corner().map(selection).join();
}

/** The server's whole answer. @param {string} query @param {string} ending @param {boolean} isLarge @returns {import("./result.js").Panel} */
export function answerDownloads(query, ending, isLarge) {
  const links = fitsInUrl(query) ? [link("Download", `result.${ending}`, "rasdaman/rasql", { query }, isLarge)] : [];
  return { element: make("span", {}, ...links), update() {} };
}
