/** @file Who the user is: logging in and out, and the regular look at the server that notices changes. */
import { Refusal, SESSION_KEY, explained, json, request, server } from "./api.js";
import { find } from "./dom.js";
import { eraseHistory } from "./history.js";
import { coalesced } from "./latest.js";
import { forgetTab } from "./memory.js";

/** @typedef {{name: string, role: string, revision: string}} Session the name is empty if the server has no users */

const LOOK_MILLISECONDS = 2000;
const PATIENCE_MILLISECONDS = 30_000;

const dialog = find("login", HTMLDialogElement);
const form = find("login-form", HTMLFormElement);
const problem = find("login-problem", HTMLElement);

/** @type {Session | undefined} */
let session;

/** @type {(name: string) => void} */
let admit;

/** The user's name, once the server has let them in. @type {Promise<string>} */
export const admitted = new Promise((resolve) => (admit = resolve));

export function mayWrite() {
  return session?.role === "read-write";
}

/** Asks the server who the user is, and whether anything was written. */
export const look = coalesced(async () => {
  const offline = find("offline", HTMLElement);
  try {
    adopt(await json("session", {}, { id: "", signal: AbortSignal.timeout(PATIENCE_MILLISECONDS) }));
    offline.textContent = "";
  } catch (failure) {
    const status = failure instanceof Refusal ? failure.status : 0;
    offline.textContent = status === 401 ? "" : status === 403 ? explained(failure) : "No connection to the server";
  }
});

/** @param {Session} next */
function adopt(next) {
  // A fresh page has nothing of the last user's.
  if (session && session.name !== next.name) return startAfresh();
  const isChanged = session && session.revision !== next.revision;
  session = next;
  dialog.close();
  find("user", HTMLElement).textContent = next.name && `${next.name} · ${next.role}`;
  find("logout", HTMLElement).hidden = !next.name;
  find("choose", HTMLElement).hidden = !mayWrite();
  admit(next.name);
  server.dispatchEvent(new Event("alive"));
  if (isChanged) server.dispatchEvent(new Event("changed"));
}

function startAfresh() {
  forgetTab();
  history.replaceState(null, "", location.pathname);
  location.reload();
}

function ask() {
  if (dialog.open) return;
  find("login-reason", HTMLElement).hidden = !session;
  problem.textContent = "";
  form.username.value = session?.name ?? "";
  dialog.showModal();
  if (session?.name) form.password.focus();
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const pair = new TextEncoder().encode(`${form.username.value.trim()}:${form.password.value}`);
  const headers = { Authorization: `Basic ${btoa(String.fromCharCode(...pair))}` };
  problem.textContent = form.password.value = "";
  try {
    /** @type {{key: string}} */
    const { key } = await json("session", {}, undefined, { method: "POST", headers });
    localStorage.setItem(SESSION_KEY, key);
    await look();
  } catch (failure) {
    problem.textContent = explained(failure).replace(/^./, (first) => first.toUpperCase());
  }
});

find("logout", HTMLButtonElement).onclick = async () => {
  // Without its key the cookie is worthless, so this logs out even if the server cannot be told.
  const ending = request("session", {}, { id: "", signal: AbortSignal.timeout(3000) }, { method: "DELETE" });
  localStorage.removeItem(SESSION_KEY);
  eraseHistory();
  await ending.catch(() => {});
  startAfresh();
};

dialog.addEventListener("cancel", (event) => event.preventDefault());
server.addEventListener("locked", ask);
addEventListener("storage", (event) => event.key === SESSION_KEY && (event.newValue ? look() : startAfresh()));
addEventListener("online", look);
document.addEventListener("visibilitychange", () => document.hidden || look());
setInterval(() => document.hidden || dialog.open || look(), LOOK_MILLISECONDS);
void look();
