/**
 * @file Runs statements. Only `run`, which only the user's own hand reaches, sends a POST. What comes from someone
 * else goes by GET, which the server never lets write.
 */
import { report, watched } from "./activity.js";
import { Refusal, explained, fitsInUrl, json, request } from "./api.js";
import { showProblem } from "./editor.js";
import { Grid } from "./grid.js";
import { remember, replaceText } from "./history.js";
import { readParts } from "./multipart.js";
import { counted, duration } from "./numbers.js";
import { showArray, showElements } from "./result.js";
import { hasColours } from "./sliders.js";
import { changeView, view, watchView } from "./view.js";

/** @typedef {import("./api.js").Outline} Outline @typedef {import("./api.js").Job} Job */

const READ_ONLY = 803;
const MOST_BYTES = 32 << 20;
const MOST_ELEMENTS = 1000;
const SUPERSEDED = Symbol("a newer query is shown");
const AS_PARTS = { Accept: "multipart/related" };

/** The array that shows. @type {{query: string, whole: Outline} | undefined} */
let current;

/** The user's own statement, which may be a write, and so is never dropped for another. @type {Promise<unknown> | undefined} */
let own;
let reading = new AbortController();

/** Runs the user's statement. @param {string} query @returns {Promise<boolean>} whether it wrote */
export async function run(query) {
  if (own) report("The last statement is still running. Wait for it or cancel it, then run this one.");
  if (own || !query.trim()) return false;
  reading.abort(SUPERSEDED);
  remember(query);
  const running = attempt(query, new AbortController(), (job) => execute(query, job));
  own = running;
  return (await running.finally(() => (own = undefined))) ?? false;
}

/** @param {string} query @param {Job} job */
async function execute(query, job) {
  const start = performance.now();
  const whole = await outlineOf(query, "", job);
  if (whole) {
    // Someone who refines a query wants to keep looking at the same place.
    const isAlike = current && shapeOf(current.whole) === shapeOf(whole);
    changeView({
      query,
      band: "",
      range: [],
      ...(isAlike ? {} : { tab: "", along: "", slice: [], viewport: [], pin: [] }),
    });
    await showBand(query, whole, job);
    return false;
  }
  const body = new URLSearchParams({ query });
  const response = await request("rasdaman/rasql", {}, job, { method: "POST", body, headers: AS_PARTS });
  await refuseTransaction(response);
  const wrote = response.headers.get("X-Rasql-Statement") !== "retrieval";
  if (!wrote && fitsInUrl(query)) changeView({ query, tab: "" });
  await showAnswer(query, response, start);
  return wrote;
}

/** The statements after a begin would each commit by themselves, which is not what their author means. @param {Response} response */
async function refuseTransaction(response) {
  const transaction = response.headers.get("X-Rasql-Transaction");
  if (!transaction) return;
  await request("rasdaman/rasql", { query: "rollback", transaction }, undefined, {
    method: "POST",
    body: new URLSearchParams(),
  });
  throw new Refusal("In the console each statement commits by itself. For a transaction, use the rasql shell.", 0);
}

/** Shows the view's query anew, once the user's own statement has ended. @param {boolean} isNew or else only its band is */
async function follow(isNew) {
  reading.abort(SUPERSEDED);
  const control = (reading = new AbortController());
  const { query } = view;
  await own;
  if (control.signal.aborted || query !== view.query || !query) return;
  await attempt(query, control, async (job) => {
    const start = performance.now();
    const known = !isNew && current?.query === query ? current.whole : undefined;
    const result = known ?? (await outlineOf(query, "", job)) ?? (await read(query, job));
    // Only now that it is known to read: in the editor, the user's next Ctrl+Enter would send it with the right to write.
    if (!known) replaceText(query);
    return result instanceof Response ? showAnswer(query, result, start) : showBand(query, result, job);
  });
}

/** @param {string} query someone else's @param {Job} job */
async function read(query, job) {
  try {
    return await request("rasdaman/rasql", { query }, job, { headers: AS_PARTS });
  } catch (failure) {
    if (!(failure instanceof Refusal && failure.number === READ_ONLY)) throw failure;
    throw new Refusal(
      `Someone in this view sent a statement that writes. It was not run for you.\n${query}`,
      READ_ONLY,
    );
  }
}

/** @template Result @param {string} query @param {AbortController} control @param {(job: Job) => Promise<Result>} work */
async function attempt(query, control, work) {
  showProblem("");
  report("");
  try {
    return await watched(work, control);
  } catch (failure) {
    if (control.signal.reason !== SUPERSEDED) {
      report("");
      showProblem(explained(failure), query);
    }
    return undefined;
  }
}

/** @param {string} query @param {string} band @param {Job} job @returns {Promise<Outline | null>} */
async function outlineOf(query, band, job) {
  return fitsInUrl(query) ? json("view", { query, band }, job) : null;
}

/** @param {Outline} outline */
function shapeOf(outline) {
  return outline.axes.map((axis) => axis.size.toLocaleString("en")).join(" × ");
}

/** @param {string} query @param {Outline} whole @param {Job} job */
async function showBand(query, whole, job) {
  const band = whole.bands.includes(view.band) ? view.band : hasColours(whole) ? "" : (whole.bands.at(0) ?? "");
  const outline = (band && (await outlineOf(query, band, job))) || whole;
  current = { query, whole };
  showArray(new Grid(query, band, outline), whole);
  report([`${shapeOf(whole)} cells of ${whole.cellType}`, whole.crs].filter(Boolean).join(" · "));
}

/** @param {string} query @param {Response} response @param {number} start */
async function showAnswer(query, response, start) {
  const count = Number(response.headers.get("X-Rasql-Count"));
  const isRead = response.headers.get("X-Rasql-Statement") === "retrieval";
  const parts = await readParts(response, MOST_BYTES, MOST_ELEMENTS);
  current = undefined;
  showElements(query, parts, count, isRead);
  const summary = decodeURIComponent(response.headers.get("X-Rasql-Summary") ?? "");
  const outcome = `${isRead ? counted(count, "element") : "Done"} in ${duration(performance.now() - start)}`;
  report(summary ? `${outcome}. ${summary}` : outcome);
}

watchView((change, isOwn) => {
  if (change.query === undefined ? change.band !== undefined : !isOwn) void follow(change.query !== undefined);
});
