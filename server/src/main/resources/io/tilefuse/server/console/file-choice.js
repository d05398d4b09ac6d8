/** @file Gathers the files and folders that are dropped on the page, or chosen. */
import { find } from "./dom.js";
import { showProblem } from "./editor.js";
import { mayWrite } from "./session.js";

/** @typedef {{path: string, file: File}} Upload */

/** @param {(uploads: Upload[]) => void} take */
export function acceptFiles(take) {
  for (const kind of ["files", "folder"]) {
    const chooser = find(kind, HTMLInputElement);
    find(`choose-${kind}`, HTMLButtonElement).onclick = () => chooser.click();
    chooser.onchange = () => {
      take(Array.from(chooser.files ?? [], (file) => ({ path: file.webkitRelativePath || file.name, file })));
      chooser.value = "";
    };
  }
  document.ondragover = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", mayWrite());
  };
  document.ondragleave = (event) => event.relatedTarget || document.body.classList.remove("dropping");
  document.ondrop = async (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.remove("dropping");
    if (!mayWrite()) return showProblem("Only a read-write user can import files.");
    const dropped = [...event.dataTransfer.items].map((item) => {
      const entry = item.webkitGetAsEntry();
      const file = item.getAsFile();
      return entry?.isDirectory ? filesIn(entry) : file ? [{ path: file.name, file }] : [];
    });
    take((await Promise.all(dropped)).flat());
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
