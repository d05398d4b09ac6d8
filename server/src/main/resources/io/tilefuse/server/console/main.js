/** @file Starts the console, and joins its parts. */
import { report } from "./activity.js";
import { explained, json } from "./api.js";
import { collections, listCollections } from "./collections.js";
import "./completion.js";
import { find } from "./dom.js";
import { input, paint, showProblem } from "./editor.js";
import { selecting } from "./examples.js";
import { replaceText } from "./history.js";
import { acceptFiles } from "./importing.js";
import { words } from "./lexer.js";
import { run } from "./runner.js";
import { startSharing } from "./sharing.js";

function refresh() {
  return listCollections(open).catch((failure) => showProblem(explained(failure)));
}

async function runText() {
  if (await run(input.value)) await refresh();
}

/** @param {string} query */
function open(query) {
  replaceText(query);
  input.scrollIntoView({ block: "nearest" });
  return runText();
}

find("run", HTMLButtonElement).onclick = runText;
input.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  void runText();
});

acceptFiles(async (name, summary) => {
  await refresh();
  const imported = collections.find((collection) => collection.name === name);
  if (imported) await open(selecting(imported));
  report(summary);
});

/** @type {{keywords: string[], functions: string[]}} */
const { keywords, functions } = await json("words");
Object.assign(words, { keywords: new Set(keywords), functions: new Set(functions) });
paint();

// This request makes the browser ask for a password, which a WebSocket cannot do.
await refresh();
startSharing();
