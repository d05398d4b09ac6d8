/** @file Which colours a picture gets, from the view's choices and the array's defaults. */
import { view } from "./view.js";

/** The name under which an array's own palette is offered. */
export const PALETTE = "palette";

/** The value of the view's band that shows all bands at once. */
export const ALL_BANDS = "*";

/** @param {number[]} range */
export function isRange(range) {
  return range.length === 2 && Number.isFinite(range[1] - range[0]) && range[0] !== range[1];
}

/** @param {import("./grid.js").Grid} grid @param {import("./api.js").Plane} plane */
export function coloursOf(grid, plane) {
  // Several bands are the picture's own red, green and blue.
  const isMixed = grid.outline.bands.length > 1;
  const isNamed = Object.hasOwn(plane.colormaps, view.colormap);
  const name = isMixed ? "grey" : isNamed ? view.colormap : plane.palette ? PALETTE : plane.colormap;
  const found = isRange(view.fit) ? view.fit : [plane.range.lo, plane.range.hi];
  const reach = Math.max(...found.map(Math.abs));
  const usual = plane.diverging.includes(name) ? [-reach, reach] : found;
  const stops = name === PALETTE ? plane.palette : plane.colormaps[name];
  return {
    name,
    isMixed,
    stops: stops.split(",").map((stop) => `#${stop}`),
    colormap: name === PALETTE ? stops : name,
    range: name === PALETTE ? [0, 255] : isRange(view.range) ? view.range : usual,
  };
}

/** Whether the bands can be shown together: as lines, or as the colours of a picture. @param {import("./api.js").Outline} whole */
export function canMix(whole) {
  return whole.axes.length === 1 || (whole.picture !== null && whole.bands.length !== 2);
}

/**
 * The band to show, or empty for all. Bands are taken for colours unasked only if their names say so, or if the query
 * itself puts three bytes together.
 * @param {string} query @param {import("./api.js").Outline} whole
 */
export function bandOf(query, whole) {
  if (whole.bands.includes(view.band)) return view.band;
  const areColours =
    /^r(ed)?,g(reen)?,b(lue)?(,a(lpha)?)?$/i.test(String(whole.bands)) ||
    (String(whole.bands) === "0,1,2" && query.includes("{") && whole.cellType.match(/\bchar\b/g)?.length === 3);
  const isTogether = view.band === ALL_BANDS || areColours || whole.axes.length === 1;
  return isTogether && canMix(whole) ? "" : (whole.bands.at(0) ?? "");
}
