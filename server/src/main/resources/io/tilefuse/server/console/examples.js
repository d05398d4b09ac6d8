/** @file Queries to start from: some for a collection at hand, and some that need no data. */
import { quoted } from "./lexer.js";

/**
 * @typedef {[title: string, query: string]} Example
 * @typedef {[title: string, lesson: string, result: string]} Lesson
 * @typedef {import("./api.js").StoredAxis} Axis
 */

/** @type {Example[]} */
const FORMULAS = [
  [
    "A landscape of four billion cells",
    `-- Only the cells on the screen are computed. Zoom in for more.
select marray p in [0:79999, 0:49999] values (float) (
  condense + over o in [0:9] using 600 / pow(2, o) * (1.55 - abs(
    condense + over k in [0:4] using sin(k * k + 7 * o
      + pow(2, o) * (k + 5) / 90000 * (p[0] * cos(2.4 * k + o) + p[1] * sin(2.4 * k + o))))))`,
  ],
  [
    "Waves, with a slider",
    `select marray p in [0:799, 0:499, 0:59] values
  sin(sqrt(pow(p[0] - 300, 2) + pow(p[1] - 250, 2)) / 9 - p[2] / 3.0)
  + sin(sqrt(pow(p[0] - 500, 2) + pow(p[1] - 250, 2)) / 9 - p[2] / 3.0)`,
  ],
  ["A times table", "select marray p in [1:12, 1:12] values p[0] * p[1]"],
];

/** A select over the collection's first array, which it calls c. @param {import("./api.js").Collection} collection @param {string} result */
export function selecting(collection, result = "c") {
  const where = collection.arrayCount > 1 ? ` where oid(c) = ${collection.arrays[0].oid}` : "";
  return `select ${result} from ${quoted(collection.name)} as c${where}`;
}

/** @param {import("./api.js").Collection[]} collections @param {string} chosen the name of the one that was last opened @returns {Example[]} */
export function examples(collections, chosen) {
  const filled = collections.filter((collection) => collection.arrays.length);
  const cube =
    filled.find(({ name }) => name === chosen) ??
    filled.find(({ arrays }) => arrays[0].axes.some((axis) => axis.kind === "times")) ??
    filled.at(0);
  if (!cube) return FORMULAS;
  const { axes, crs } = cube.arrays[0];
  const c = cube.fieldNames.length ? `c.${quoted(cube.fieldNames[0])}` : "c";
  const time = axes.find((axis) => axis.kind === "times" && axis.hi > axis.lo);
  const [x, y] = ["x", "y"].map((role) =>
    axes.find((axis) => axis.role === role && axis.kind === "numbers" && axis.hi - axis.lo > 3),
  );
  /** @type {Lesson[]} */
  const lessons = [
    ["the mean", "A condenser skips missing cells.", `avg_cells(${c})`],
    ...(time ? overTime(c, time) : []),
    ...(x && y ? onMap(c, x, y, crs !== "" || y.unit === "degrees_north", time) : []),
  ];
  return [
    ...lessons.map(
      ([title, lesson, result]) =>
        /** @type {Example} */ ([`${cube.name}: ${title}`, `-- ${lesson}\n${selecting(cube, result)}`]),
    ),
    ...FORMULAS,
  ];
}

/** @param {string} c the cells @param {Axis} axis @returns {Lesson[]} */
function overTime(c, axis) {
  const time = quoted(axis.name);
  const period = /hour|second/.test(axis.step) ? "day" : /day/.test(axis.step) ? "month" : "year";
  const first = /^-?\d+-\d+/.exec(axis.first)?.[0] ?? axis.first;
  return [
    [
      "one month",
      "sel selects by coordinates. A date may be a year, a month or a day.",
      `sel(${c}, ${time}("${first}"))`,
    ],
    [
      `means of each ${period}`,
      "every also takes a season, or 10 day.",
      `avg_cells(${c} along ${time} every ${period})`,
    ],
    [
      "anomalies",
      "by month gives a climatology, and expand spreads it over the dates again. Try the colours blue-red.",
      `${c} - expand(avg_cells(${c} along ${time} by month), ${c})`,
    ],
    [
      "a rolling mean",
      "Click a cell to see its series.",
      `avg_cells(${c} along ${time} rolling 5 centered at least 1)`,
    ],
    [
      "the trend in a decade",
      "coord gives dates in days, so the slope is per day.",
      `3652.5 * regr_slope(${c}, coord(${c}, ${time}) along ${time})`,
    ],
    [
      "the longest spell above the mean",
      "longest_run counts true steps in a row.",
      `longest_run(${c} > avg_cells(${c} along ${time}) along ${time})`,
    ],
  ];
}

/** @param {string} c the cells @param {Axis} x @param {Axis} y @param {boolean} isOnGlobe @param {Axis} [time] @returns {Lesson[]} */
function onMap(c, x, y, isOnGlobe, time) {
  /** Three round coordinates, at the quarters of an axis. @param {Axis} axis */
  const quarters = ({ first, last }) => {
    const [lo, hi] = [Number(first), Number(last)].sort((a, b) => a - b);
    const digits = Math.max(0, 2 - Math.floor(Math.log10(hi - lo)));
    return [1, 2, 3].map((n) => Number((lo + (n * (hi - lo)) / 4).toFixed(digits)));
  };
  const [[west, middleX, east], [south, middleY, north]] = [quarters(x), quarters(y)];
  const [across, up] = [quoted(x.name), quoted(y.name)];
  const triangle = `POLYGON((${west} ${south}, ${east} ${south}, ${middleX} ${north}, ${west} ${south}))`;
  /** @type {Lesson[]} */
  const anywhere = [
    ["a region", "A range includes its ends.", `sel(${c}, ${up}(${south}:${north}), ${across}(${west}:${east}))`],
    [
      "one place",
      "A single coordinate picks the cell that holds it.",
      `sel(${c}, ${up}(${middleY}), ${across}(${middleX}))`,
    ],
    [
      "coarser blocks",
      "every 4 makes blocks of four cells on each axis.",
      `avg_cells(${c} along (${up}, ${across}) every 4)`,
    ],
  ];
  /** @type {Lesson[]} */
  const placed = [
    [
      "the mean over the area",
      "Larger cells count for more.",
      `avg_cells(${c} along (${up}, ${across}) weighted by area)`,
    ],
    [
      "the mean in a zone",
      "A zone may also be GeoJSON with many features.",
      `avg_cells(${c} by zones("${triangle}" fraction))`,
    ],
    [
      "two stations",
      "points reads many places at once.",
      `sel(${c}, points("MULTIPOINT(${west} ${south}, ${east} ${north})"))`,
    ],
    ["on another grid", "regrid also takes like(other), and step(…).", `regrid(${c}, crs("EPSG:6933"), bilinear)`],
  ];
  /** @type {Lesson[]} */
  const relief = [["shaded relief", "slope and aspect go with it.", `hillshade(${c})`]];
  return [...anywhere, ...(isOnGlobe ? placed : []), ...(isOnGlobe && !time ? relief : [])];
}
