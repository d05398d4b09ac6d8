/** @file The connection over which a shared view's tiles are asked for, dealt out and passed on. */
import { address } from "./api.js";
import { cellsOf, kernelOf, placeFrom } from "./held-cells.js";
import { coalesced, pause } from "./latest.js";
import { WORKERS, drawDeflated } from "./workers.js";

/**
 * @typedef {import("./tile-source.js").Look} Look
 * @typedef {{id: number, name: string, standing: "WATCHING" | "LENDING" | "LATE" | "WRONG", tiles: number,
 *   tilesPerSecond: number}} Device
 * @typedef {{job: number, picture: string, place: import("./held-cells.js").Place}} Order
 * @typedef {{you?: number, devices?: Device[], recall?: number, serial?: number,
 *   undealt?: {column: number, row: number}[]} & Partial<Order>} Message
 */

export const SERVER = 0;
const SIDE = 256;
const HEAD_BYTES = 32;
const SEND_MILLISECONDS = 40;
const RETRY_MILLISECONDS = 3000;

/** Half of the workers, and one more tile whose cells are on their way meanwhile. */
const LANES = Math.ceil(WORKERS / 2) + 1;

/** Fires "change" when its fields do, and "recall" when tiles that were passed on can no longer be trusted. */
class Workshop extends EventTarget {
  /** The server and all viewers, or none while there is no connection. @type {Device[]} */
  devices = [];
  self = SERVER;
  isLending = false;
  /** Whether this browser has been caught at a wrong tile. It then computes nothing, for itself either. */
  isWrong = false;
  /** The device that computed a tile, unless the server did so for this browser alone. @type {WeakMap<ImageBitmap, number>} */
  makers = new WeakMap();
}

export const workshop = new Workshop();

/** @type {WebSocket | undefined} */
let socket;
let retry = 0;

/** What this browser looks at, and whether the server knows. @type {{serial: number, key: string, look?: Look, level: number, isSent: boolean}} */
let sight = { serial: 0, key: "", level: 0, isSent: true };

/** By column and row. @type {Map<string, (tile?: ImageBitmap | Promise<ImageBitmap | undefined>) => void>} */
const wanted = new Map();

/** The tiles that the server takes this browser to want. @type {Set<string>} */
const asked = new Set();

/** The browsers whose tiles this one has shown. @type {Set<number>} */
const trusted = new Set();

/** @param {string} id of the view, or empty to leave */
export function joinWorkshop(id) {
  if (socket) Object.assign(socket, { onclose: null, onmessage: null }).close();
  lose();
  socket = id ? new WebSocket(address(`shared/${id}/tiles`).replace(/^http/, "ws")) : undefined;
  if (!socket) return;
  socket.binaryType = "arraybuffer";
  socket.onmessage = ({ data }) => (data instanceof ArrayBuffer ? take(data) : hear(JSON.parse(data)));
  socket.onclose = () => {
    lose();
    retry = window.setTimeout(() => joinWorkshop(id), RETRY_MILLISECONDS);
  };
}

/** Without the connection no recall would arrive, so other browsers' tiles go with it. */
function lose() {
  clearTimeout(retry);
  lookAt("", 0);
  Object.assign(workshop, { devices: [], self: SERVER }).dispatchEvent(new Event("change"));
  if (trusted.size) workshop.dispatchEvent(new Event("recall"));
  trusted.clear();
}

/** @param {boolean} isLending */
export function lend(isLending) {
  Object.assign(workshop, { isLending }).dispatchEvent(new Event("change"));
  say({ lend: isLending && !workshop.isWrong ? LANES : 0 });
}

/** @param {object} message */
function say(message) {
  if (workshop.self !== SERVER) socket?.send(JSON.stringify(message));
}

/** @param {string} key @param {number} level @param {Look} [look] */
function lookAt(key, level, look) {
  wanted.forEach((settle) => settle());
  wanted.clear();
  asked.clear();
  sight = { serial: sight.serial + 1, key, look, level, isSent: !look };
}

/**
 * A tile from whichever device is quickest. Nothing, if nobody else is in the view or the tile cannot be dealt.
 * @param {string} at @param {Look} look @param {AbortSignal} signal
 * @returns {Promise<ImageBitmap | undefined>}
 */
export async function dealt(at, look, signal) {
  if (workshop.devices.length <= 2 || signal.aborted) return undefined;
  const { level, column, row } = placeFrom(at);
  const [key, spot] = [level + JSON.stringify(look), `${column},${row}`];
  if (key !== sight.key) lookAt(key, level, look);
  return new Promise((resolve) => {
    wanted.set(spot, resolve);
    signal.addEventListener("abort", () => {
      if (wanted.get(spot) === resolve) wanted.delete(spot);
      resolve(undefined);
      void tell();
    });
    void tell();
  });
}

/** The server limits messages and their length, so a long query is told less often. */
const tell = coalesced(async () => {
  await pause(0);
  const { serial, look, level, isSent } = sight;
  if (!isSent) say({ serial, look: Object.fromEntries(Object.entries(look ?? {}).flatMap(asText)), level });
  if (!isSent && look && workshop.isLending) void kernelOf(look, level); // To have it when the first job comes.
  sight.isSent = true;
  const want = [...wanted.keys()].filter((spot) => !asked.has(spot));
  const drop = [...asked].filter((spot) => !wanted.has(spot));
  want.forEach((spot) => asked.add(spot));
  drop.forEach((spot) => asked.delete(spot));
  /** @param {string[]} spots */
  const pairs = (spots) => spots.map((spot) => spot.split(",").map(Number));
  if (want.length || drop.length) say({ want: pairs(want), drop: pairs(drop) });
  await pause(SEND_MILLISECONDS + (isSent ? 0 : (look?.query.length ?? 0) / 50));
});

/** @param {[string, string | number[]]} parameter */
function asText([name, value]) {
  return value.length ? [[name, String(value)]] : [];
}

/** @param {number} serial @param {number} column @param {number} row @param {Promise<ImageBitmap | undefined>} [tile] */
function settle(serial, column, row, tile) {
  if (serial !== sight.serial) return;
  const spot = `${column},${row}`;
  wanted.get(spot)?.(tile);
  wanted.delete(spot);
  asked.delete(spot);
}

/** @param {Message} message */
function hear({ you, devices, recall, serial = 0, undealt, job, picture, place }) {
  if (you) {
    workshop.self = you;
    lend(workshop.isLending);
  } else if (devices) {
    Object.assign(workshop, { devices }).dispatchEvent(new Event("change"));
  } else if (recall) {
    workshop.isWrong ||= recall === workshop.self;
    if (trusted.delete(recall) || workshop.isWrong) workshop.dispatchEvent(new Event("recall"));
  } else if (undealt) {
    for (const { column, row } of undealt) settle(serial, column, row);
  } else if (job && picture && place) {
    void compute({ job, picture, place });
  }
}

/** @param {ArrayBuffer} message */
function take(message) {
  const head = new DataView(message);
  const [serial, column, row, maker] = [0, 8, 16, 24].map((offset) => head.getFloat64(offset));
  if (maker !== SERVER) trusted.add(maker);
  settle(serial, column, row, imageOf(new Blob([new Uint8Array(message, HEAD_BYTES)]), maker));
}

/** The server sends a PNG, and a browser deflated pixels. @param {Blob} tile @param {number} maker */
async function imageOf(tile, maker) {
  const image = await createImageBitmap(maker === SERVER ? tile : await inflated(tile));
  workshop.makers.set(image, maker);
  return image;
}

/** @param {Blob} tile */
async function inflated(tile) {
  const pixels = new ImageData(SIDE, SIDE);
  const rows = await new Response(tile.stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
  pixels.data.set(new Uint8Array(rows));
  return pixels;
}

/** The kernel and the cells are those of this browser's own look, fetched as its own user. @param {Order} order */
async function compute({ job, picture, place }) {
  const { look } = sight;
  const asker = socket;
  const draw = async () => {
    const kernel = look && workshop.isLending && (await kernelOf(look, place.level));
    if (!kernel || kernel.picture !== picture) return undefined;
    return drawDeflated({ kernel, cells: await cellsOf(kernel, place, look), ...place });
  };
  const tile = await draw().catch(() => undefined);
  if (socket !== asker || workshop.self === SERVER) return;
  if (!tile) return say({ decline: job });
  const message = new Uint8Array(8 + tile.byteLength);
  new DataView(message.buffer).setFloat64(0, job);
  message.set(new Uint8Array(tile), 8);
  socket?.send(message);
}
