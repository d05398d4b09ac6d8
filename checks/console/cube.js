/** @file A classic netCDF file of made-up temperatures, whose every cell a check can work out for itself. */

export const [DAYS, ROWS, COLUMNS] = [24, 300, 600];
export const MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>';
export const FILL = -999;

/** Row 0 is the southernmost, and the south-western corner is missing. @param {number} day @param {number} row @param {number} column */
export function temperature(day, row, column) {
  return row < 50 && column < 100 ? FILL : 2 * day + (row >> 2) + (column >> 3);
}

/** @param {number[]} numbers */
const ints = (...numbers) => Buffer.from(Int32Array.from(numbers).buffer).swap32();
/** @param {number} count @param {(n: number) => number} at */
const floats = (count, at) => Buffer.from(Float32Array.from({ length: count }, (_, n) => at(n)).buffer).swap32();
/** @param {string} ascii */
const text = (ascii) => Buffer.concat([ints(ascii.length), Buffer.from(ascii), Buffer.alloc(-ascii.length & 3)]);

/** @param {Record<string, string | number>} values */
function attributes(values) {
  const entries = Object.entries(values).flatMap(([name, value]) => [
    text(name),
    ...(typeof value === "string" ? [ints(2), text(value)] : [ints(5, 1), floats(1, () => value)]),
  ]);
  return Buffer.concat([ints(12, Object.keys(values).length), ...entries]);
}

/** Its first cell is at 0°N 0°E unless `south` says otherwise. */
export function cube({
  sizes: [days, rows, columns] = [DAYS, ROWS, COLUMNS],
  start = "2024-03-01",
  pace = 1,
  south = 0,
  step = 1 / 4,
  unit = "<i>K",
  value = temperature,
} = {}) {
  /** @param {number} n */
  const cell = (n) => value(Math.floor(n / rows / columns), Math.floor(n / columns) % rows, n % columns);
  /** @type {[name: string, axes: number[], attributes: Buffer, cells: Buffer][]} */
  const variables = [
    ["time", [0], attributes({ units: `days since ${start}` }), floats(days, (n) => n * pace)],
    ["lat", [1], attributes({ units: "degrees_north" }), floats(rows, (n) => south + n * step)],
    ["lon", [2], attributes({ units: "degrees_east" }), floats(columns, (n) => n * step)],
    ["tas", [0, 1, 2], attributes({ units: unit, _FillValue: FILL }), floats(days * rows * columns, cell)],
  ];
  /** @param {number} offset of the cells in the file */
  const header = (offset) =>
    Buffer.concat([
      Buffer.from("CDF\x01"),
      ...[ints(0, 10, 3), text("time"), ints(days), text("lat"), ints(rows), text("lon"), ints(columns)],
      attributes({ title: MARKUP }),
      ints(11, variables.length),
      ...variables.flatMap(([name, axes, described, cells]) => {
        offset += cells.length;
        return [text(name), ints(axes.length, ...axes), described, ints(5, cells.length, offset - cells.length)];
      }),
    ]);
  return Buffer.concat([header(header(0).length), ...variables.map((variable) => variable[3])]);
}
