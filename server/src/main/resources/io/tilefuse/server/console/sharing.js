/** @file The link to a shared view, and the row of those who are in it. */
import { hasCredentials, randomId } from "./api.js";
import { find, make, tint } from "./dom.js";
import { coalesced, pause } from "./latest.js";
import { nameOf, people } from "./people.js";
import { connect } from "./socket.js";
import { view, viewFrom, watchView } from "./view.js";

/** Browsers limit how often a page may change its address. */
const LINK_MILLISECONDS = 500;

const WITHHELD = "Your view is not passed on, since its query has a URL that may hold credentials.";
const EMPTY = "Nothing is shared here yet. Run a query, and everyone in this view sees it.";

const dialog = find("sharing", HTMLDialogElement);
const button = find("share", HTMLButtonElement);
const members = find("members", HTMLElement);

/** What is wrong with the connection, if anything. */
let trouble = "";

/** The id of the view that this page began, and so knows better than its link does. */
let begun = "";

/** The id is in the URL's fragment, which browsers put into no request and no Referer. */
export function viewId() {
  return /^#view=([\w-]{16,64})(&|$)/.exec(location.hash)?.[1] ?? "";
}

/** A link holds the view too, for when the server no longer does. @param {string} id */
function fragmentOf(id) {
  const fields = Object.entries(view).filter(([, value]) => value.length);
  const bytes = new TextEncoder().encode(JSON.stringify(Object.fromEntries(fields)));
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const safe = text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `#view=${id}${view.query && !hasCredentials(view.query) ? `&was=${safe}` : ""}`;
}

/** The view in the link, unless that has none or was cut short. */
function linkedView() {
  const safe = /&was=([\w-]+)/.exec(location.hash)?.[1] ?? "";
  try {
    const bytes = Uint8Array.from(atob(safe.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
    return viewFrom(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    return undefined;
  }
}

const keepLink = coalesced(async () => {
  if (viewId() && view.query) history.replaceState(null, "", fragmentOf(viewId()));
  await pause(LINK_MILLISECONDS);
});

function tell() {
  const notice = hasCredentials(view.query) ? WITHHELD : view.query ? "" : EMPTY;
  find("connection", HTMLElement).textContent = viewId() && (trouble || notice);
}

function join() {
  button.textContent = viewId() ? "Shared" : "Share";
  button.classList.toggle("live", viewId() !== "");
  /** @param {string} news */
  const hear = (news) => {
    trouble = news;
    tell();
  };
  hear("Connecting…");
  connect(viewId(), hear, viewId() === begun ? undefined : linkedView());
}

export function startSharing() {
  join();
  addEventListener("hashchange", join);
  watchView(() => {
    tell();
    void keepLink();
  });
  button.onclick = () => {
    if (viewId()) history.replaceState(null, "", fragmentOf(viewId()));
    else location.hash = `view=${(begun = randomId())}`;
    const link = find("link", HTMLInputElement);
    link.value = new URL(fragmentOf(viewId()), location.href).href;
    dialog.showModal();
    link.select();
    void keepLink();
  };
  find("share-close", HTMLButtonElement).onclick = () => dialog.close();
  find("leave", HTMLButtonElement).onclick = () => {
    location.hash = "";
    dialog.close();
  };
}

let listed = "";
people.addEventListener("change", () => {
  const ids = String(people.others.map((person) => person.id));
  if (ids === listed) return;
  listed = ids;
  members.replaceChildren(
    ...people.others.map((person) => {
      const chip = make("li", {}, nameOf(person));
      chip.style.color = tint(person.id);
      return chip;
    }),
  );
});
