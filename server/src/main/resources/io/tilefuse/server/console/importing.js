/** @file Imports files and folders that are dropped on the page, or chosen. */
import { report, watched } from "./activity.js";
import { explained, json } from "./api.js";
import { find } from "./dom.js";
import { counted } from "./numbers.js";

/** @typedef {{path: string, file: File}} Upload */

const dialog = find("importing", HTMLDialogElement);
const form = find("import-form", HTMLFormElement);
const problem = find("import-problem", HTMLElement);
const chooser = find("files", HTMLInputElement);

/** @param {(collection: string, summary: string) => Promise<void>} onImported */
export function acceptFiles(onImported) {
  find("choose", HTMLButtonElement).onclick = () => chooser.click();
  find("import-close", HTMLButtonElement).onclick = () => dialog.close();
  chooser.onchange = () => {
    ask(
      Array.from(chooser.files ?? [], (file) => ({ path: file.name, file })),
      onImported,
    );
    chooser.value = "";
  };
  document.ondragover = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  };
  document.ondragleave = (event) => event.relatedTarget || document.body.classList.remove("dropping");
  document.ondrop = async (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.remove("dropping");
    const dropped = [...event.dataTransfer.items].map((item) => {
      const entry = item.webkitGetAsEntry();
      const file = item.getAsFile();
      return entry?.isDirectory ? filesIn(entry) : file ? [{ path: file.name, file }] : [];
    });
    ask((await Promise.all(dropped)).flat(), onImported);
  };
}

/** @param {FileSystemEntry} entry @returns {Promise<Upload[]>} */
async function filesIn(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
    );
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return found.flat();
    found.push(...(await Promise.all(batch.map(filesIn))));
  }
}

/** @param {Upload[]} uploads @param {Parameters<typeof acceptFiles>[0]} onImported */
function ask(uploads, onImported) {
  const names = [...new Set(uploads.map((upload) => upload.path.split("/")[0]))];
  if (!names.length) return;
  find("import-title", HTMLElement).textContent =
    `Import ${names.length > 1 ? counted(names.length, "file") : names[0]}`;
  form.reset();
  form.collection.value = names[0]
    .replace(/\.\w+$/, "")
    .replace(/\W+/g, "_")
    .replace(/^\d/, "_$&");
  problem.textContent = "";
  dialog.showModal();
  form.onsubmit = async (event) => {
    event.preventDefault();
    // Closed meanwhile, so that Cancel can be reached.
    dialog.close();
    report("Importing…");
    try {
      /** @type {{collection: string, added: number, replaced: number, skipped: number, notes: string[]}} */
      const done = await watched((job) => json("import", {}, job, { method: "POST", body: bodyOf(uploads, names) }));
      await onImported(
        done.collection,
        [`Imported: ${done.added} added, ${done.replaced} replaced, ${done.skipped} skipped.`, ...done.notes].join(" "),
      );
    } catch (failure) {
      report("");
      problem.textContent = explained(failure);
      dialog.showModal();
    }
  };
}

/** @param {Upload[]} uploads @param {string[]} names of the files and folders that were dropped */
function bodyOf(uploads, names) {
  const body = new FormData();
  for (const [name, value] of new FormData(form)) {
    const items = name === "variable" ? String(value).split(",") : [String(value)];
    for (const item of items.map((text) => text.trim()).filter(Boolean)) body.append(name, item);
  }
  body.set("paths", JSON.stringify(names));
  for (const { path, file } of uploads) body.append("file", file, path);
  return body;
}
