/** @file Queries to start from: some for the collections at hand, and some that need no data. */
import { quoted } from "./lexer.js";

/** @typedef {[title: string, query: string]} Example */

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

/** @param {import("./api.js").Collection[]} collections @returns {Example[]} */
export function examples(collections) {
  const filled = collections.filter((collection) => collection.arrays.length);
  /** @param {import("./api.js").Collection} collection */
  const timeOf = (collection) => collection.arrays[0].axes.find((axis) => axis.kind === "times");
  const cube = filled.find(timeOf) ?? filled[0];
  if (!cube) return FORMULAS;
  const time = timeOf(cube);
  /** @type {Example[]} */
  const own = [[`The mean of ${cube.name}`, selecting(cube, "avg_cells(c)")]];
  if (time) {
    const mean = `avg_cells(c along ${quoted(time.name)})`;
    own.push(
      [`${cube.name}, averaged over time`, selecting(cube, mean)],
      [`Anomalies of ${cube.name}`, selecting(cube, `c - ${mean}`)],
    );
  }
  return [...own, ...FORMULAS];
}
