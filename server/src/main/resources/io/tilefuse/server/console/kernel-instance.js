/** @file Gives a kernel what it imports. The class WasmModule in the module jit describes the rest of the bargain. */

/** @type {WebAssembly.ModuleImports} */
const math = Object.assign(Object.create(Math), {
  remainder: (/** @type {number} */ dividend, /** @type {number} */ divisor) => dividend % divisor,
});

const PAGE_BYTES = 65536;

/** All kernels of one thread run in this, one at a time. */
const memory = new WebAssembly.Memory({ initial: 1 });

/** The kernels' memory, grown to at least so many bytes. @param {number} bytes */
export function memoryOf(bytes) {
  const missing = bytes - memory.buffer.byteLength;
  if (missing > 0) memory.grow(Math.ceil(missing / PAGE_BYTES));
  return memory.buffer;
}

/** @param {WebAssembly.Module} kernel */
export function instantiate(kernel) {
  const { run } = new WebAssembly.Instance(kernel, { host: { memory }, math }).exports;
  return /** @type {(rows: number, columns: number) => void} */ (run);
}
