/** @file Starts the console, and joins its parts. */
import { isPassing, json, server } from "./api.js";
import { collections, listCollections } from "./collections.js";
import "./completion.js";
import { find } from "./dom.js";
import "./dragging.js";
import { input, paint } from "./editor.js";
import { selecting } from "./examples.js";
import { acceptFiles } from "./file-choice.js";
import { isEditing, openHistory, replaceText } from "./history.js";
import { offerImport } from "./importing.js";
import { startLending } from "./lending.js";
import { words } from "./lexer.js";
import { recall } from "./memory.js";
import { run } from "./runner.js";
import { admitted, look } from "./session.js";
import { startSharing, viewId } from "./sharing.js";
import { changeView } from "./view.js";

/** Loads the collections and, the first time, the words of rasql. */
async function refresh() {
  try {
    await listCollections(open);
    if (words.keywords.size) return;
    /** @type {Record<keyof typeof words, string[]>} */
    const vocabulary = await json("words");
    for (const [kind, list] of Object.entries(vocabulary)) Object.assign(words, { [kind]: new Set(list) });
    paint();
  } catch (failure) {
    if (!isPassing(failure)) throw failure;
    server.addEventListener("alive", refresh, { once: true });
  }
}

async function runText() {
  if (await run(input.value)) await Promise.all([look(), refresh()]);
}

/** Runs a query that the user picked, whose values have nothing to do with a range typed for another. @param {string} query */
function open(query) {
  replaceText(query);
  changeView({ range: [] });
  input.scrollIntoView({ block: "nearest" });
  return runText();
}

/** @param {string} name @param {boolean} isAwaited whether the user has done nothing else since */
async function showImported(name, isAwaited) {
  await refresh();
  const imported = collections.find((collection) => collection.name === name);
  if (imported && isAwaited && !isEditing()) await open(selecting(imported));
}

find("run", HTMLButtonElement).onclick = runText;
input.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  void runText();
});
acceptFiles((uploads) => offerImport(uploads, showImported));

const user = await admitted;
openHistory(user);
recall(user, viewId() !== "");
startSharing();
startLending();
server.addEventListener("changed", refresh);
void refresh();
