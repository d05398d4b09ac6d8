/** @file Links to a result as a file. The browser fetches it by GET, so it streams to the disk and nothing is written. */
import { address, fitsInUrl } from "./api.js";
import { make, span } from "./dom.js";

const WITH_COORDINATES = '{"coordinates": true}';

/** @param {string} text @param {string} href @param {string} download */
function link(text, href, download) {
  return make("a", { href, download }, text);
}

/** The formats that can hold an array. @param {import("./grid.js").Grid} grid */
export function arrayDownloads({ query, axes, outline }) {
  /** @param {string} text @param {string} format @param {string} ending @param {string} options */
  const file = (text, format, ending, options = "") =>
    link(text, address("rasdaman/rasql", { query, export: format, options }), `result.${ending}`);
  const isFlat = axes.length === 2;
  const isBytes = !/short|long|int|float|double|octet/.test(outline.cellType);
  return [
    span("hint", "Download"),
    file("netCDF", "netcdf", "nc"),
    ...(isFlat ? [file("TIFF", "tiff", "tif")] : []),
    ...(isFlat && isBytes ? [file("PNG", "png", "png")] : []),
    file("Zarr", "zarr", "zarr.zip"),
    file("NumPy", "npy", "npy"),
    file("CSV", "csv", "csv", WITH_COORDINATES),
  ];
}

/** The server's whole answer. @param {string} query @param {string} ending */
export function answerDownloads(query, ending) {
  return fitsInUrl(query) ? [link("Download", address("rasdaman/rasql", { query }), `result.${ending}`)] : [];
}
