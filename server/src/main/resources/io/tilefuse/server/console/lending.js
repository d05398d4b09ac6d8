/** @file The choice to lend this device's processor to a shared view, and who computes what there. */
import { visibleTiles } from "./canvas.js";
import { SERVER, joinWorkshop, lend, workshop } from "./dealing.js";
import { find, make, span, tint } from "./dom.js";
import { viewId } from "./sharing.js";

const STANDINGS = { WATCHING: "watches", LENDING: "computes", LATE: "does not answer", WRONG: "dropped: a wrong tile" };

const panel = find("computing", HTMLDetailsElement);
const choice = find("lend", HTMLInputElement);

/** @param {number} id */
function labelOf(id) {
  const name = workshop.devices.find((device) => device.id === id)?.name;
  return id === SERVER ? "Server" : id === workshop.self ? "This device" : `Device ${id}${name ? ` (${name})` : ""}`;
}

/** @param {number} id */
function colourOf(id) {
  return id === SERVER ? "#e4eaf3" : tint(id);
}

function list() {
  const all = workshop.devices.reduce((sum, device) => sum + device.tiles, 0);
  const rows = workshop.devices.map(({ id, standing, tiles, tilesPerSecond }) => {
    const speed = tilesPerSecond ? String(Number(tilesPerSecond.toPrecision(2))) : "";
    const cells = [STANDINGS[standing], String(tiles), all ? `${Math.round((100 * tiles) / all)}%` : "", speed];
    const name = make("th", { scope: "row" }, labelOf(id));
    name.style.color = colourOf(id);
    return make("tr", {}, name, ...cells.map((text) => make("td", {}, text)));
  });
  find("devices", HTMLElement).replaceChildren(...rows);
  choice.disabled = workshop.isWrong;
  choice.checked = workshop.isLending && !workshop.isWrong;
  const summary = find("computing-summary", HTMLElement);
  summary.textContent = choice.checked ? "Lending" : "Computing";
  summary.classList.toggle("live", choice.checked);
}

/** The choice holds for one view. */
function join() {
  panel.hidden = !viewId();
  panel.open = false;
  lend(false);
  joinWorkshop(viewId());
}

export function startLending() {
  workshop.addEventListener("change", list);
  choice.onchange = () => lend(choice.checked);
  addEventListener("hashchange", join);
  join();
}

/**
 * While the list of devices is open, each tile of the picture is framed and named after its maker.
 * @param {import("./camera.js").Camera} camera @param {number} deepestLevel @param {import("./tiles.js").Tiles} tiles
 * @param {AbortSignal} closed @returns {import("./result.js").Panel}
 */
export function makerFrames(camera, deepestLevel, tiles, closed) {
  const element = make("div", { className: "marks" });

  function update() {
    const frames = (panel.open ? visibleTiles(camera, deepestLevel) : []).flatMap(({ place, from, to }) => {
      const tile = tiles.at(place);
      if (!tile?.isCurrent) return [];
      const maker = workshop.makers.get(tile.image) ?? SERVER;
      const [[left, top], [right, bottom]] = [from, to].map((corner) => camera.toScreen(corner));
      const frame = span("maker", span("", labelOf(maker)));
      const box = { left: `${left}px`, top: `${top}px`, width: `${right - left}px`, height: `${bottom - top}px` };
      Object.assign(frame.style, box, { color: colourOf(maker) });
      return [frame];
    });
    element.replaceChildren(...frames);
  }

  panel.addEventListener("toggle", update, { signal: closed });
  return { element, update };
}
