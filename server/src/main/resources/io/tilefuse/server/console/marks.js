/** @file The chosen cells and the other people's pointers, over the picture. */
import { make, span, tint } from "./dom.js";
import { nameOf, people } from "./people.js";
import { pins } from "./view.js";

/** @param {import("./camera.js").Camera} camera @param {AbortSignal} closed @returns {import("./result.js").Panel} */
export function marks(camera, closed) {
  const element = make("div", { className: "marks" });

  /** @param {HTMLElement} mark @param {number[]} point @param {string} color */
  function placed(mark, point, color) {
    const [left, top] = camera.toScreen(point);
    Object.assign(mark.style, { left: `${left}px`, top: `${top}px`, color });
    return camera.covers(point) ? [mark] : [];
  }

  function update() {
    element.replaceChildren(
      ...pins().flatMap(([column, row], n, all) =>
        placed(span("pin"), [column + 0.5, row + 0.5], all.length > 1 ? tint(n) : "#fff"),
      ),
      ...people.others.flatMap((person) =>
        placed(span("pointer", span("", nameOf(person))), person.pointer, tint(person.id)),
      ),
    );
  }

  people.addEventListener("change", update, { signal: closed });
  return { element, update };
}
