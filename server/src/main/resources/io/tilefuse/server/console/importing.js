/** @file One import: its dialog, and its row in the list of imports. Each has its own files, fields and progress. */
import { progressOf } from "./activity.js";
import { Refusal, address, explained, randomId, request } from "./api.js";
import { find, make, span } from "./dom.js";
import { input } from "./editor.js";
import { pause } from "./latest.js";
import { counted } from "./numbers.js";

/**
 * @typedef {import("./file-choice.js").Upload} Upload
 * @typedef {{collection: string, added: number, replaced: number, skipped: number, notes: string[]}} Report
 */

const POLL_MILLISECONDS = 500;

/** @param {Upload[]} uploads @param {(collection: string, isAwaited: boolean) => Promise<void>} onImported */
export function offerImport(uploads, onImported) {
  const names = [...new Set(uploads.map((upload) => upload.path.split("/")[0]))];
  if (!names.length) return;
  const title = names.length > 1 ? counted(names.length, "file") : names[0];
  const dialog = /** @type {HTMLDialogElement} */ (
    document.importNode(find("import", HTMLTemplateElement).content, true).firstElementChild
  );
  const [form] = dialog.getElementsByTagName("form");
  const [problem] = dialog.getElementsByTagName("pre");
  dialog.getElementsByTagName("h2")[0].textContent = dialog.ariaLabel = `Import ${title}`;
  form.collection.value = names[0]
    .replace(/\.\w+$/, "")
    .replace(/\W+/g, "_")
    .replace(/^\d/, "_$&");

  const row = make("li");
  /** @param {string} text @param {Node[]} controls */
  const tell = (text, ...controls) => row.replaceChildren(make("b", {}, title), span("", text), ...controls);
  const dismiss = make("button", { ariaLabel: `Dismiss ${title}`, onclick: () => row.remove() }, "×");
  const ask = () => document.body.appendChild(dialog).showModal();
  form.dismiss.onclick = () => dialog.close();
  dialog.onclose = () => dialog.open || dialog.remove();
  form.onsubmit = async (event) => {
    event.preventDefault();
    dialog.close();
    find("imports", HTMLElement).append(row);
    row.className = "";
    const text = input.value;
    try {
      const { collection, added, replaced, skipped, notes } = await send(bodyOf(form, uploads, names), tell);
      const counts = `${added} added, ${replaced} replaced, ${skipped} skipped.`;
      tell(inFields([`Imported into ${collection}: ${counts}`, ...notes].join(" "), form), dismiss);
      await onImported(collection, input.value === text);
    } catch (failure) {
      problem.textContent = inFields(explained(failure), form);
      // A field that the message names must be in sight.
      for (const more of form.querySelectorAll("details"))
        more.open ||= [...more.querySelectorAll("span")].some((name) =>
          problem.textContent?.includes(`“${name.textContent}”`),
        );
      row.className = "failed";
      tell(`Not imported. ${problem.textContent.split("\n")[0]}`, make("button", { onclick: ask }, "Review"), dismiss);
      if (input.value === text && !document.querySelector("dialog[open]")) ask();
    }
  };
  ask();
}

/** The server names the command's options. Here they are the form's fields. @param {string} message @param {HTMLFormElement} form */
function inFields(message, form) {
  return message.replace(/(?<=^|[\s(])--([a-z-]+)/g, (option, name) => {
    const field = form.elements.namedItem(name);
    const label = field instanceof HTMLElement && field.closest("label")?.querySelector("span")?.textContent;
    return label ? `“${label}”` : option;
  });
}

/** @param {HTMLFormElement} form @param {Upload[]} uploads @param {string[]} names of the files and folders that were dropped */
function bodyOf(form, uploads, names) {
  const body = new FormData();
  for (const [name, value] of new FormData(form)) {
    const items = name === "variable" ? String(value).split(",") : [String(value)];
    for (const item of items.map((text) => text.trim()).filter(Boolean)) body.append(name, item);
  }
  body.set("paths", JSON.stringify(names));
  for (const { path, file } of uploads) body.append("file", file, path);
  return body;
}

/** Unlike fetch, XMLHttpRequest tells how much it has sent. @param {FormData} body @param {(text: string, ...controls: Node[]) => void} tell @returns {Promise<Report>} */
function send(body, tell) {
  const id = `import-${randomId()}`;
  const upload = new XMLHttpRequest();
  const bar = make("progress", { ariaLabel: "Progress of the import" });
  const cancel = make("button", { onclick: () => upload.abort() }, "Cancel");
  tell("Sending…", bar, cancel);
  upload.upload.onprogress = ({ loaded, total }) => total && (bar.value = loaded / total);
  upload.upload.onload = async () => {
    tell("Importing…", bar, cancel);
    // Only the server's answer tells whether the import had already committed.
    cancel.onclick = () => request(`queries/${id}`, {}, undefined, { method: "DELETE" }).catch(() => {});
    for (; upload.readyState !== XMLHttpRequest.DONE; await pause(POLL_MILLISECONDS)) await progressOf(id, bar);
  };
  return new Promise((resolve, reject) => {
    upload.onload = () =>
      upload.status === 200
        ? resolve(JSON.parse(upload.responseText))
        : reject(new Refusal(upload.responseText.trim(), 0, upload.status));
    upload.onabort = () => reject(new Error("Cancelled."));
    upload.onerror = () =>
      reject(new Error("The connection broke, or a file could not be read. Trying again is safe."));
    upload.open("POST", address("import", { id }));
    upload.send(body);
  });
}
