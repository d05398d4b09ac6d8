/** @file The link to a shared view, and the row of those who are in it. */
import { randomId } from "./api.js";
import { find, make, tint } from "./dom.js";
import { nameOf, people } from "./people.js";
import { connect } from "./socket.js";

const dialog = find("sharing", HTMLDialogElement);
const button = find("share", HTMLButtonElement);
const connection = find("connection", HTMLElement);
const members = find("members", HTMLElement);

/** The id is in the URL's fragment, which browsers put into no request and no Referer. */
function viewId() {
  return /^#view=([\w-]{16,64})$/.exec(location.hash)?.[1] ?? "";
}

function join() {
  button.textContent = viewId() ? "Shared" : "Share";
  button.classList.toggle("live", viewId() !== "");
  connection.textContent = "";
  connect(viewId(), (trouble) => (connection.textContent = trouble));
}

export function startSharing() {
  join();
  addEventListener("hashchange", join);
  button.onclick = () => {
    if (!viewId()) location.hash = `view=${randomId()}`;
    const link = find("link", HTMLInputElement);
    link.value = location.href;
    dialog.showModal();
    link.select();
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
