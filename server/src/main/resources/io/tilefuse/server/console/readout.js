/** @file The value of the cell under the pointer or, without a pointer, of the chosen cell. */
import { explained, isPassing, server } from "./api.js";
import { make, span } from "./dom.js";
import { cellText } from "./grid.js";
import { coalesced } from "./latest.js";
import { brief } from "./numbers.js";
import { people } from "./people.js";
import { view } from "./view.js";

/** @param {import("./grid.js").Grid} grid @param {import("./camera.js").Camera} camera @param {AbortSignal} closed @returns {import("./result.js").Panel} */
export function readout(grid, camera, closed) {
  const element = make("output", { className: "readout", ariaLabel: "Value under the pointer" });
  const cell = () => {
    const point = [people.pointer, view.pin].find((candidate) => camera.covers(candidate));
    return point ? grid.cellAt(point) : [];
  };
  const wanted = () => `${cell()} ${grid.query}`;
  let shown = "";

  const read = coalesced(async () => {
    const [at, key] = [cell(), wanted()];
    if (key === shown || closed.aborted) return;
    if (at.length) {
      const value = await grid.cells(at, at, { id: "", signal: closed }).then(
        (channels) => `${cellText(channels, 0, brief)} ${grid.unit}`,
        (failure) => {
          if (isPassing(failure)) server.addEventListener("alive", retry, { once: true, signal: closed });
          return explained(failure).split("\n")[0];
        },
      );
      element.replaceChildren(
        make("b", {}, value.trim()),
        span("hint", grid.place(at, [grid.x, grid.y].sort())),
        make("small", {}, grid.place(at, grid.others)),
      );
    } else {
      element.replaceChildren();
    }
    shown = key;
    element.ariaBusy = String(wanted() !== shown);
  });

  function update() {
    element.ariaBusy = String(wanted() !== shown);
    void read();
  }

  function retry() {
    shown = "";
    update();
  }

  return { element, update };
}
