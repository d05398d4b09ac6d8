/** @file Shows a result in tabs, of which the view says which is open. */
import { find, make } from "./dom.js";
import { answerDownloads, arrayDownloads } from "./downloads.js";
import { elementsPanel } from "./elements.js";
import { picturePanel } from "./picture.js";
import { planPanel } from "./plan.js";
import { seriesPanel } from "./series.js";
import { sliders } from "./sliders.js";
import { tablePanel } from "./table.js";
import { changeView, view, watchView } from "./view.js";

/**
 * @typedef {{element: HTMLElement, update: () => void}} Panel a part of the page that follows the view
 * @typedef {Map<string, (closed: AbortSignal) => Panel>} Tabs
 */

/** Up to here, numbers tell more than colours do. */
const SMALL_CELLS = 200;

const tabList = find("tabs", HTMLElement);
const box = find("panel", HTMLElement);

/** @type {{tabs: Tabs, usual: string, controls?: Panel}} */
let shown = { tabs: new Map(), usual: "" };

/** @type {{name: string, panel: Panel, control: AbortController} | undefined} */
let open;

/** @param {import("./grid.js").Grid} grid @param {import("./api.js").Outline} whole with all its bands */
export function showArray(grid, whole) {
  const plane = grid.outline.picture;
  /** @type {Tabs} */
  const tabs = new Map();
  if (plane) tabs.set("Picture", (closed) => picturePanel(grid, plane, closed));
  if (grid.axes.length === 1) tabs.set("Chart", (closed) => seriesPanel(grid, closed));
  tabs.set("Table", (closed) => tablePanel(grid, closed));
  const isSmall = grid.cellCount <= (plane ? SMALL_CELLS : SMALL_CELLS / 10);
  show(
    grid.query,
    { tabs, usual: isSmall ? "Table" : [...tabs.keys()][0], controls: sliders(grid, whole) },
    arrayDownloads(grid),
  );
}

/** @param {string} query @param {import("./multipart.js").Part[]} parts @param {number} count @param {boolean} canRepeat */
export function showElements(query, parts, count, canRepeat) {
  const isText = parts.length > 0 && !["array", "encoded"].includes(parts[0].headers["X-Rasql-Kind"]);
  const ending = isText ? "txt" : count > 1 ? "multipart" : (parts.at(0)?.headers["X-Rasql-Extension"] ?? "bin");
  /** @type {Tabs} */
  const tabs = new Map([["Result", (closed) => elementsPanel(parts, count, closed)]]);
  show(canRepeat ? query : "", { tabs, usual: "Result" }, canRepeat && count ? answerDownloads(query, ending) : []);
}

/** @param {string} query to explain, if any @param {typeof shown} result @param {HTMLElement[]} downloads */
function show(query, result, downloads) {
  shown = result;
  if (query) shown.tabs.set("Plan", (closed) => planPanel(query, closed));
  open?.control.abort();
  open = undefined;
  tabList.replaceChildren(
    ...[...shown.tabs.keys()].map((tab) => make("button", { role: "tab", onclick: () => changeView({ tab }) }, tab)),
  );
  find("downloads", HTMLElement).replaceChildren(...downloads);
  const hadFocus = find("sliders", HTMLElement).contains(document.activeElement);
  find("sliders", HTMLElement).replaceChildren(shown.controls?.element ?? "");
  if (hadFocus) shown.controls?.element.querySelector("select")?.focus();
  update();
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
  shown.controls?.update();
  open?.panel.update();
}

tabList.addEventListener("keydown", (event) => {
  const tabs = [...tabList.querySelectorAll("button")];
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const next = step && tabs.at((tabs.findIndex((tab) => tab.tabIndex === 0) + step) % tabs.length);
  if (!next) return;
  next.click();
  next.focus();
});

watchView(update);
