/** @file A Web Worker that draws tiles: it lays a tile's cells out in a kernel's memory, and runs the kernel. */
import { instantiate, memoryOf } from "./kernel-instance.js";

const SIDE = 256;
const ROW_BYTES = 4 * SIDE;
const TILE_BYTES = ROW_BYTES * SIDE;
const MOST_KERNELS = 16;

/** By their code, the oldest first. @type {Map<string, ReturnType<typeof instantiate>>} */
const compiled = new Map();

/** @param {string} code in base 64 */
function compile(code) {
  const run =
    compiled.get(code) ??
    instantiate(new WebAssembly.Module(Uint8Array.from(atob(code), (byte) => byte.charCodeAt(0))));
  compiled.delete(code);
  compiled.set(code, run);
  if (compiled.size > MOST_KERNELS) compiled.delete(compiled.keys().next().value ?? "");
  return run;
}

/** The red, green, blue and alpha of a tile, and how many of its rows show cells. @param {import("./workers.js").Task} task */
function draw({ kernel, cells, column, row }) {
  const head = new DataView(cells);
  const [rows, columns] = [head.getInt32(0, true), head.getInt32(4, true)];
  const outputs = kernel.reserved;
  const packet = outputs + 2 * TILE_BYTES;
  const memory = memoryOf(packet + cells.byteLength);
  new Uint8Array(memory, packet).set(new Uint8Array(cells));
  const frame = kernel.ports.flatMap(({ role, index }) => {
    if (role === "RAMP") {
      const [first, down, across] = kernel.ramps[index].map(BigInt);
      return [first + BigInt(SIDE) * (BigInt(row) * down + BigInt(column) * across), down, across];
    }
    if (role === "STORE") return [outputs + index * TILE_BYTES, ROW_BYTES, 0].map(BigInt);
    return [packet + head.getInt32(8 + 8 * index, true), head.getInt32(12 + 8 * index, true), 0].map(BigInt);
  });
  new BigInt64Array(memory).set([...frame, ...kernel.numbers.map(BigInt)]);
  compile(kernel.module)(rows, columns);

  const results = new Int32Array(memory, outputs);
  const canFail = kernel.ports.some((port) => port.role === "STORE" && port.index === 1);
  const pixels = new Int32Array(SIDE * SIDE);
  const shades = new Int32Array(kernel.shades.length);
  kernel.shades.forEach((colour, n) => new DataView(shades.buffer).setInt32(4 * n, colour));
  for (let start = 0; start < rows * SIDE; start += SIDE) {
    const end = start + columns;
    if (canFail && results.subarray(SIDE * SIDE + start, SIDE * SIDE + end).some(Boolean)) {
      throw new Error("The query fails in this tile.");
    }
    if (shades.length) for (let n = start; n < end; n++) pixels[n] = shades[results[n]];
    else pixels.set(results.subarray(start, end), start);
  }
  return { bytes: new Uint8ClampedArray(pixels.buffer), rows };
}

/** @param {import("./workers.js").Task} task */
function finish(task) {
  const { bytes, rows } = draw(task);
  if (!task.deflates) return createImageBitmap(new ImageData(bytes, SIDE));
  const stream = new Blob([bytes.subarray(0, rows * ROW_BYTES)]).stream();
  return new Response(stream.pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
}

onmessage = async ({ data: { number, task } }) => {
  try {
    const tile = await finish(task);
    postMessage({ number, tile }, { transfer: [tile] });
  } catch {
    postMessage({ number }); // The server is then asked, which either succeeds or has the words for it.
  }
};
