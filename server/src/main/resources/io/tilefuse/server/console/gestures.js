/** @file Turns mouse, fingers and keys into moves of the camera. */

/** A press that moves fewer pixels than this is a click. */
const CLICK = 4;
const TAP = 12;
const STEP = 60;

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @param {number[]} a @param {number[]} b */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @param {number[]} a @param {number[]} b */
const between = (a, b) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];

/**
 * @param {HTMLElement} surface
 * @param {import("./camera.js").Camera} camera
 * @param {(point: number[]) => void} point is told the cell under the pointer, or nothing when that leaves
 * @param {(point: number[], adds: boolean) => void} pick is told a cell to chart, and whether beside the earlier ones
 */
export function steer(surface, camera, point, pick) {
  /** @type {Map<number, number[]>} */
  const pressed = new Map();
  let travelled = 0;
  let slack = CLICK;
  let pressedAt = [0, 0];

  surface.onpointerdown = (event) => {
    if (event.button !== 0) return;
    slack = event.pointerType === "mouse" ? CLICK : TAP;
    travelled = pressed.size ? slack : 0;
    pressedAt = camera.toCells([event.offsetX, event.offsetY]);
    pressed.set(event.pointerId, [event.offsetX, event.offsetY]);
    surface.setPointerCapture(event.pointerId);
  };
  surface.onpointermove = (event) => {
    const from = pressed.get(event.pointerId);
    const to = [event.offsetX, event.offsetY];
    if (from) {
      const other = [...pressed.values()].find((finger) => finger !== from);
      if (other)
        camera.move(
          between(from, other),
          between(to, other),
          (distance(to, other) || 1) / (distance(from, other) || 1),
        );
      else camera.move(from, to, 1);
      travelled += distance(from, to);
      pressed.set(event.pointerId, to);
    }
    point(camera.toCells(to));
  };
  // The first click opens the chart, which moves the picture. So the second of a double click is on another cell.
  surface.onclick = (event) => event.detail === 1 && travelled < slack && pick(pressedAt, event.shiftKey);
  surface.onpointerup = surface.onpointercancel = (event) => pressed.delete(event.pointerId);
  surface.onpointerleave = surface.onblur = () => point([]);
  surface.onwheel = (event) => {
    event.preventDefault();
    const at = [event.offsetX, event.offsetY];
    // A pinch on a touchpad arrives as small turns of the wheel with Ctrl held.
    camera.move(at, at, 2 ** Math.max(-1, Math.min(1, -event.deltaY / (event.ctrlKey ? 80 : 300))));
  };

  // The keyboard's pointer is the middle of the window.
  surface.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { middle } = camera;
    const steps = event.shiftKey ? camera.scales : [STEP, STEP];
    if (event.key in ARROWS)
      camera.move(
        middle,
        middle.map((pixel, n) => pixel + steps[n] * ARROWS[event.key][n]),
        1,
      );
    else if (["+", "=", "-"].includes(event.key)) camera.zoom(event.key === "-" ? 0.5 : 2);
    else if (event.key === "0") camera.showAll();
    else if (event.key === "Enter") pick(camera.centre, event.shiftKey);
    else if (event.key === "Escape") pick([], false);
    else return;
    event.preventDefault();
    point(camera.centre);
  };
}
