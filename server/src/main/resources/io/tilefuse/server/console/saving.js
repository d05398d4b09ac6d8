/** @file Hands files to the user, and lays out a picture for a report: dark on white, with a title and its query. */
import { watched } from "./activity.js";
import { explained, hasCredentials } from "./api.js";
import { blank } from "./canvas.js";
import { make } from "./dom.js";
import { showProblem, withdrawProblem } from "./editor.js";

/** Pixels of a saved picture for each one of the screen. */
export const DENSITY = 2;
export const INK = "#1a202c";

const PADDING = 16;
const HEAD = 44;
const FOOT = 22;
const LEAST_WIDTH = 460;
const LONGEST_FOOT = 160;

let complaint = "";

/** Makes a file as work that can be cancelled, and whose failure shows on the page. @param {string} name @param {(job: import("./api.js").Job) => Promise<Blob | string>} produce its content, or a URL that has it */
export async function save(name, produce) {
  withdrawProblem(complaint);
  try {
    const content = await watched(produce);
    const href = content instanceof Blob ? URL.createObjectURL(content) : content;
    make("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (failure) {
    showProblem((complaint = `${name} was not saved. ${explained(failure)}`));
  }
}

/** @param {string[]} words @param {string} ending */
export function fileName(words, ending) {
  const stem = words.filter(Boolean).join("_");
  return `${stem.replace(/[^\p{L}\p{N}_.-]+/gu, "-").slice(0, 100)}.${ending}`;
}

/**
 * @param {{title: string, subtitle: string, query: string, width: number, height: number}} sheet with the size of its figure
 * @param {(context: CanvasRenderingContext2D) => void} draw the figure, from the origin
 * @returns {Promise<Blob>}
 */
export function sheetOf({ title, subtitle, query, width, height }, draw) {
  const room = Math.max(width, LEAST_WIDTH);
  const [outerWidth, outerHeight] = [room + 2 * PADDING, HEAD + height + FOOT + 2 * PADDING];
  const context = blank(make("canvas"), outerWidth * DENSITY, outerHeight * DENSITY);
  context.scale(DENSITY, DENSITY);
  Object.assign(context, { fillStyle: "#fff" }).fillRect(0, 0, outerWidth, outerHeight);
  context.translate(PADDING, PADDING);
  Object.assign(context, { fillStyle: INK, font: "bold 15px Arial, sans-serif" }).fillText(title, 0, 12, room);
  Object.assign(context, { font: "13px Arial, sans-serif" }).fillText(subtitle, 0, 31, room);
  const line = hasCredentials(query) ? "" : query.replace(/^\s*--.*/gm, "").replace(/\s+/g, " ");
  const foot = line.length > LONGEST_FOOT ? `${line.slice(0, LONGEST_FOOT)} …` : line;
  Object.assign(context, { fillStyle: "#667085", font: "10px Arial, sans-serif" });
  context.fillText(foot.trim(), 0, HEAD + height + FOOT, room);
  context.translate((room - width) / 2, HEAD);
  draw(context);
  return new Promise((resolve, reject) =>
    context.canvas.toBlob((png) => (png ? resolve(png) : reject(new Error("The picture is too large.")))),
  );
}
