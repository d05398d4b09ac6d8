/**
 * @file Keeps the view in step with a shared one.
 *
 * The server puts all changes into one order, and sends each to everyone, its author included. An own change shows at
 * once. Until it comes back, what others say of the same field was ordered before it, and is ignored. So all end up
 * with the same view. Each connection starts with the whole view, which is all that catching up takes.
 */
import { address, hasCredentials } from "./api.js";
import { coalesced, pause } from "./latest.js";
import { people } from "./people.js";
import { changeView, view, watchView } from "./view.js";

/**
 * @typedef {Partial<import("./view.js").View>} Change
 * @typedef {{you?: number, from?: number, view?: Change, pointer?: number[], members?: import("./people.js").Person[]}} Message
 */

const SEND_MILLISECONDS = 40;
const LONGEST_PAUSE = 8000;

/** @type {WebSocket | undefined} */
let socket;
let retry = 0;

/** This connection's number, once the server has told it. */
let self = 0;

/** @type {Pick<Message, "view" | "pointer">} */
let unsent = {};

/** Nothing is sent while the view's query has credentials. */
let isWithheld = false;

/** Changes that have not yet come back, the oldest first. @type {Change[]} */
let unconfirmed = [];

/**
 * @param {string} id of the view, or empty to leave
 * @param {(trouble: string) => void} tell
 * @param {Change} [linked] the view that the link holds, for a server that has none
 * @param {string} lastReason why the server last closed, since a refused handshake tells a page nothing
 */
export function connect(id, tell, linked, delay = 250, lastReason = "") {
  clearTimeout(retry);
  if (socket) Object.assign(socket, { onclose: null, onmessage: null }).close();
  self = 0;
  unsent = {};
  unconfirmed = [];
  people.meet([]);
  socket = id ? new WebSocket(address(`shared/${id}`).replace(/^http/, "ws")) : undefined;
  if (!socket) return;
  socket.onmessage = (event) => {
    /** @type {Message} */
    const message = JSON.parse(event.data);
    if (linked && !message.view?.query) changeView(linked, false);
    linked = undefined;
    hear(message);
    tell("");
  };
  socket.onclose = ({ reason }) => {
    const next = self ? 250 : Math.min(2 * delay, LONGEST_PAUSE);
    const why = reason || (self ? "" : lastReason);
    self = 0;
    people.meet([]);
    tell(`${why} Reconnecting…`.trim());
    retry = window.setTimeout(() => connect(id, tell, linked, next, why), next);
  };
}

/** @param {Message} message */
function hear({ you, from, view: change, pointer, members }) {
  if (you && change) {
    self = you;
    // A view that the server does not know is new, or the server has started again.
    if (!change.query && view.query) post({ view: { ...view } });
    else adopt(change, (name, value) => JSON.stringify(value) !== JSON.stringify(Reflect.get(view, name)));
  } else if (change && from === self) {
    unconfirmed.shift();
  } else if (change) {
    adopt(change, (name) => ![unsent.view ?? {}, ...unconfirmed].some((own) => name in own));
  } else if (members) {
    people.meet(members.filter((member) => member.id !== self));
  } else if (pointer) {
    people.meet(people.others.map((person) => (person.id === from ? { ...person, pointer } : person)));
  }
}

/** @param {Change} change @param {(name: string, value: unknown) => boolean} isWanted */
function adopt(change, isWanted) {
  changeView(Object.fromEntries(Object.entries(change).filter(([name, value]) => isWanted(name, value))), false);
}

/** @param {typeof unsent} message */
function post(message) {
  if (!self) return;
  // The others missed what changed meanwhile, so the first message afterwards has the whole view.
  const change = isWithheld ? view : message.view;
  isWithheld = hasCredentials(view.query);
  if (isWithheld) return;
  unsent = { ...unsent, ...message, view: { ...unsent.view, ...change } };
  void flush();
}

const flush = coalesced(async () => {
  const hasChange = Object.keys(unsent.view ?? {}).length > 0;
  if (self && (hasChange || unsent.pointer)) socket?.send(JSON.stringify(unsent));
  if (hasChange) unconfirmed.push(unsent.view ?? {});
  unsent = {};
  await pause(SEND_MILLISECONDS);
});

watchView((change, isOwn) => isOwn && post({ view: change }));
people.addEventListener("point", () => post({ pointer: people.pointer }));
