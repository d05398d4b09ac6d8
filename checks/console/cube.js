/** @file A classic netCDF file of made-up temperatures, whose every cell a check can work out for itself. */

export const [DAYS, ROWS, COLUMNS] = [24, 300, 600];
export const MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>';
const FILL = -999;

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

export function cube() {
  /** @param {number} n */
  const cell = (n) => temperature(Math.floor(n / ROWS / COLUMNS), Math.floor(n / COLUMNS) % ROWS, n % COLUMNS);
  /** @type {[name: string, axes: number[], attributes: Buffer, cells: Buffer][]} */
  const variables = [
    ["time", [0], attributes({ units: "days since 2024-03-01" }), floats(DAYS, (n) => n)],
    ["lat", [1], attributes({ units: "degrees_north" }), floats(ROWS, (n) => n / 4)],
    ["lon", [2], attributes({ units: "degrees_east" }), floats(COLUMNS, (n) => n / 4)],
    ["tas", [0, 1, 2], attributes({ units: "<i>K", _FillValue: FILL }), floats(DAYS * ROWS * COLUMNS, cell)],
  ];
  /** @param {number} start of the cells in the file */
  const header = (start) =>
    Buffer.concat([
      Buffer.from("CDF\x01"),
      ...[ints(0, 10, 3), text("time"), ints(DAYS), text("lat"), ints(ROWS), text("lon"), ints(COLUMNS)],
      attributes({ title: MARKUP }),
      ints(11, variables.length),
      ...variables.flatMap(([name, axes, described, cells]) => {
        start += cells.length;
        return [text(name), ints(axes.length, ...axes), described, ints(5, cells.length, start - cells.length)];
      }),
    ]);
  return Buffer.concat([header(header(0).length), ...variables.map((variable) => variable[3])]);
}
