/** @file The Web Workers that run kernels. They start when they are first needed. */
import { clamp } from "./numbers.js";

/**
 * @typedef {{kernel: import("./held-cells.js").Kernel, cells: ArrayBuffer, column: number, row: number,
 *   deflates: boolean}} Task
 * @typedef {{worker: Worker, pending: Map<number, (tile: unknown) => void>}} Hand
 */

/** One processor stays free for the page. */
export const WORKERS = clamp(navigator.hardwareConcurrency - 1, 1, 8);

const SCRIPT = new URL("kernel-worker.js", import.meta.url).href;

/** The page's only trusted type, which can name no script but this one. */
const policy = Reflect.get(globalThis, "trustedTypes")?.createPolicy("kernel-worker", {
  createScriptURL: () => SCRIPT,
});

/** @type {Set<Hand>} */
const hands = new Set();
let tasks = 0;

function hire() {
  /** @type {Hand} */
  const hand = { worker: new Worker(policy?.createScriptURL("") ?? SCRIPT, { type: "module" }), pending: new Map() };
  hand.worker.onmessage = ({ data: { number, tile } }) => {
    hand.pending.get(number)?.(tile);
    hand.pending.delete(number);
  };
  hand.worker.onerror = () => {
    hands.delete(hand);
    hand.worker.terminate();
    hand.pending.forEach((settle) => settle(undefined));
  };
  hands.add(hand);
  return hand;
}

/** @param {Task} task @returns {Promise<unknown>} nothing if the query fails in this tile, or this browser does */
function perform(task) {
  const idlest = [...hands].sort((a, b) => a.pending.size - b.pending.size).at(0);
  const { worker, pending } = idlest && (!idlest.pending.size || hands.size === WORKERS) ? idlest : hire();
  const number = ++tasks;
  worker.postMessage({ number, task });
  return new Promise((resolve) => pending.set(number, resolve));
}

/** A tile to show. @param {Omit<Task, "deflates">} task */
export function drawImage(task) {
  return /** @type {Promise<ImageBitmap | undefined>} */ (perform({ ...task, deflates: false }));
}

/** A tile to send: the deflated pixels of its rows that show cells. @param {Omit<Task, "deflates">} task */
export function drawDeflated(task) {
  return /** @type {Promise<ArrayBuffer | undefined>} */ (perform({ ...task, deflates: true }));
}
