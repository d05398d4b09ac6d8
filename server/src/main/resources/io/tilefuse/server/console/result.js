/** @file Shows a result in tabs, of which the view says which is open, and says when it is old or not the editor's. */
import { server } from "./api.js";
import { find, make } from "./dom.js";
import { answerDownloads, arrayDownloads } from "./downloads.js";
import { input } from "./editor.js";
import { elementsPanel } from "./elements.js";
import { replaceText } from "./history.js";
import { picturePanel } from "./picture.js";
import { planPanel } from "./plan.js";
import { seriesPanel } from "./series.js";
import { sliders } from "./sliders.js";
import { tablePanel } from "./table.js";
import { changeView, view, watchView } from "./view.js";

/**
 * @typedef {{element: HTMLElement, update: () => void}} Panel a part of the page that follows the view
 * @typedef {Map<string, (closed: AbortSignal) => Panel>} Tabs
 * @typedef {{of: {query: string}, tabs: Tabs, usual: string, controls?: Panel, downloads?: Panel}} Shown
 */

/** Up to here, numbers tell more than colours do. */
const SMALL_CELLS = 200;

const section = find("result", HTMLElement);
const tabList = find("tabs", HTMLElement);
const box = find("panel", HTMLElement);
const origin = find("origin", HTMLButtonElement);

/** @type {Shown} */
let shown = { of: { query: "" }, tabs: new Map(), usual: "" };

/** @type {{name: string, panel: Panel, control: AbortController} | undefined} */
let open;

/** Whether something was written since the last query began. */
let isWrittenSince = false;

/** @param {import("./grid.js").Grid} grid @param {import("./api.js").Outline} whole with all its bands */
export function showArray(grid, whole) {
  const plane = grid.outline.picture;
  /** @type {Tabs} */
  const tabs = new Map();
  if (plane) tabs.set("Picture", (closed) => picturePanel(grid, plane, closed));
  if (grid.axes.length === 1) tabs.set("Chart", (closed) => seriesPanel(grid, closed));
  tabs.set("Table", (closed) => tablePanel(grid, closed));
  tabs.set("Plan", (closed) => planPanel(grid.query, closed));
  const isSmall = grid.cellCount <= (plane ? SMALL_CELLS : SMALL_CELLS / 10);
  const usual = isSmall ? "Table" : [...tabs.keys()][0];
  show({ of: grid, tabs, usual, controls: sliders(grid, whole), downloads: arrayDownloads(grid, whole) });
}

/** @param {string} query which only reads @param {import("./multipart.js").Part[]} parts @param {number} count */
export function showElements(query, parts, count) {
  const isText = parts.length > 0 && !["array", "encoded"].includes(parts[0].headers["X-Rasql-Kind"]);
  const ending = isText ? "txt" : count > 1 ? "multipart" : (parts.at(0)?.headers["X-Rasql-Extension"] ?? "bin");
  /** @type {Tabs} */
  const tabs = new Map([
    ["Result", (closed) => elementsPanel(parts, count, closed)],
    ["Plan", (closed) => planPanel(query, closed)],
  ]);
  const downloads = count ? answerDownloads(query, ending, parts.length < count) : undefined;
  show({ of: { query }, tabs, usual: "Result", downloads });
}

/** Shows a sentence in place of a result. @param {string} note */
export function showNote(note) {
  show({ of: { query: "" }, tabs: new Map(), usual: "" });
  box.ariaLabel = null;
  box.replaceChildren(make("p", { className: "empty" }, note));
}

/** Marks what shows as about to be replaced. The next thing that is shown ends that. */
export function markStale() {
  isWrittenSince = false;
  section.ariaBusy = "true";
  find("downloads", HTMLElement).inert = true;
}

/** @param {Shown} result */
function show(result) {
  shown = result;
  section.ariaBusy = "false";
  open?.control.abort();
  open = undefined;
  tabList.replaceChildren(
    ...[...shown.tabs.keys()].map((tab) => make("button", { role: "tab", onclick: () => changeView({ tab }) }, tab)),
  );
  Object.assign(find("downloads", HTMLElement), { inert: false }).replaceChildren(shown.downloads?.element ?? "");
  const controls = find("sliders", HTMLElement);
  const focused = controls.contains(document.activeElement) && document.activeElement?.ariaLabel;
  controls.replaceChildren(shown.controls?.element ?? "");
  update();
  for (const control of controls.querySelectorAll("*")) {
    if (control instanceof HTMLElement && control.ariaLabel === focused) control.focus();
  }
}

function update() {
  const name = shown.tabs.has(view.tab) ? view.tab : shown.usual;
  const build = shown.tabs.get(name);
  if (build && name !== open?.name) {
    open?.control.abort();
    const control = new AbortController();
    open = { name, control, panel: build(control.signal) };
    box.ariaLabel = name;
    box.replaceChildren(open.panel.element);
    find("sliders", HTMLElement).hidden = name === "Plan";
    for (const tab of tabList.querySelectorAll("button")) {
      tab.ariaSelected = String(tab.textContent === name);
      tab.tabIndex = tab.textContent === name ? 0 : -1;
    }
  }
  for (const part of [shown.controls, shown.downloads, open?.panel]) part?.update();
  tellOrigin();
  tellAge();
}

/** An array is loaded again after a write. Elements are not, since they may have taken any time to compute. */
function tellAge() {
  find("outdated", HTMLElement).hidden = !(isWrittenSince && shown.tabs.has("Result"));
}

function tellOrigin() {
  const { query } = shown.of;
  origin.hidden = !query || query.trim() === input.value.trim();
  find("origin-query", HTMLElement).textContent = origin.hidden ? "" : query.slice(0, 1000);
}

origin.onclick = () => {
  replaceText(shown.of.query);
  input.focus();
};
input.addEventListener("painted", tellOrigin);

tabList.addEventListener("keydown", (event) => {
  const tabs = [...tabList.querySelectorAll("button")];
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const next = step && tabs.at((tabs.findIndex((tab) => tab.tabIndex === 0) + step) % tabs.length);
  if (!next) return;
  next.click();
  next.focus();
});

server.addEventListener("changed", () => {
  isWrittenSince = true;
  tellAge();
});
watchView(update);
