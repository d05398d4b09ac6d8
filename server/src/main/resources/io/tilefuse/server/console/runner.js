/**
 * @file Runs statements, and keeps what shows true to its query and its data. Only `run`, which only the user's own hand
 * reaches, sends a POST. What comes from someone else goes by GET, which the server never lets write.
 */
import { report, watched } from "./activity.js";
import { givesText, showAnswer } from "./answers.js";
import { Refusal, explained, fitsInUrl, isPassing, json, request, server } from "./api.js";
import { bandOf } from "./colours.js";
import { showProblem } from "./editor.js";
import { Grid } from "./grid.js";
import { offerText, remember, settleText } from "./history.js";
import { coalesced, pause } from "./latest.js";
import { withoutNumbers } from "./lexer.js";
import { markStale, showArray, showNote } from "./result.js";
import { changeView, view, watchView } from "./view.js";

/** @typedef {import("./api.js").Outline} Outline @typedef {import("./api.js").Job} Job */

const READ_ONLY = 803;
const SUPERSEDED = Symbol("a newer query is shown");
const AS_PARTS = { Accept: "multipart/related" };
const RENEWAL_MILLISECONDS = 1000;

/** The array that shows. @type {{grid: Grid, whole: Outline} | undefined} */
let current;
let lastShape = "";

/** The user's own statement, which may be a write, and so is never dropped for another. @type {Promise<unknown> | undefined} */
let own;
let reading = new AbortController();

/** Runs the user's statement. @param {string} query @returns {Promise<boolean>} whether it wrote */
export async function run(query) {
  if (own) report("The last statement is still running. Wait for it or cancel it, then run this one.");
  if (own || !query.trim()) return false;
  reading.abort(SUPERSEDED);
  remember(query);
  settleText();
  const running = attempt(query, new AbortController(), (job) => execute(query, job));
  own = running;
  return (await running.finally(() => (own = undefined))) ?? false;
}

/** Gives the array that shows a query that differs only in its values, and keeps the picture. @param {string} query @returns whether a picture shows */
export function retune(query) {
  const plane = current?.grid.outline.picture;
  if (!current || !plane || own) return false;
  current.grid.query = query;
  // The range stays as it is, also for one who joins the view later and would find another.
  changeView({ query, fit: view.fit.length ? view.fit : [plane.range.lo, plane.range.hi] });
  return true;
}

/** @param {string} query @param {Job} job */
async function execute(query, job) {
  const start = performance.now();
  const whole = await outlineOf(query, "", job);
  if (whole) {
    // Someone who refines a query wants to keep looking at the same place.
    const place = { tab: "", band: "", along: "", slice: [], labels: [], viewport: [], pin: [], kept: [] };
    changeView({ query, fit: [], ...(lastShape === shapeOf(whole) ? {} : place) });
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

/** Shows the view's query anew, once the user's own statement has ended. */
async function follow() {
  reading.abort(SUPERSEDED);
  const control = (reading = new AbortController());
  const { query } = view;
  await own;
  if (control.signal.aborted || query !== view.query || !query) return;
  await attempt(query, control, async (job) => {
    const start = performance.now();
    try {
      const result = (await outlineOf(query, "", job)) ?? (await read(query, job));
      // Only now that it is known to read: in the editor, the user's next Ctrl+Enter would send it with the right to write.
      offerText(query);
      await (result instanceof Response ? showAnswer(query, result, start) : showBand(query, result, job));
    } catch (failure) {
      if (isPassing(failure)) server.addEventListener("alive", follow, { once: true, signal: control.signal });
      throw failure;
    }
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

/** Shows the array anew if its data have changed. Until then it stays whole, with the old labels, tiles and values. */
const renew = coalesced(async () => {
  await own;
  const old = current;
  if (!old) return;
  const { query, band } = old.grid;
  const job = { id: "", signal: new AbortController().signal };
  try {
    const whole = await outlineOf(query, "", job);
    if (whole?.version === old.whole.version) return;
    const outline = whole && (await outlineOf(query, whole.bands.includes(band) ? band : "", job));
    if (current !== old || old.grid.query !== query) return;
    if (!whole || outline?.version !== whole.version || bandOf(query, whole) !== band) return await follow();
    // The dates stay, wherever on their axes they now are. Others in a shared view find that out for themselves.
    changeView({ labels: old.grid.labels }, false);
    show(new Grid(query, band, outline), whole, `updated to the latest data at ${new Date().toLocaleTimeString()}`);
    await pause(RENEWAL_MILLISECONDS);
  } catch (failure) {
    if (isPassing(failure)) server.addEventListener("alive", renew, { once: true });
    else if (current === old) fail(query, failure);
  }
});

/** @template Result @param {string} query @param {AbortController} control @param {(job: Job) => Promise<Result>} work */
async function attempt(query, control, work) {
  current = undefined;
  showProblem("");
  report("");
  markStale();
  try {
    return await watched(work, control);
  } catch (failure) {
    if (control.signal.reason !== SUPERSEDED) fail(query, failure);
    return undefined;
  }
}

/** @param {string} query @param {unknown} failure */
function fail(query, failure) {
  current = undefined;
  report("");
  showNote("There is no result.");
  showProblem(explained(failure), query);
}

/** @param {string} query @param {string} band @param {Job} job @returns {Promise<Outline | null>} */
async function outlineOf(query, band, job) {
  return fitsInUrl(query) && !givesText(query) ? json("view", { query, band }, job) : null;
}

/** @param {Outline} outline */
function shapeOf(outline) {
  return outline.axes.map((axis) => axis.size.toLocaleString("en")).join(" × ");
}

/** @param {string} query @param {Outline} whole @param {Job} job */
async function showBand(query, whole, job) {
  const band = bandOf(query, whole);
  const outline = (band && (await outlineOf(query, band, job))) || whole;
  show(new Grid(query, band, outline), whole, "");
  if (outline.version !== whole.version) void renew();
}

/** @param {Grid} grid @param {Outline} whole @param {string} note */
function show(grid, whole, note) {
  current = { grid, whole };
  lastShape = shapeOf(whole);
  showArray(grid, whole);
  report([`${lastShape} cells of ${whole.cellType}`, whole.crs, note].filter(Boolean).join(" · "));
}

/** Goes along with someone else's `retune`, if the change is one. @param {Partial<import("./view.js").View>} change */
function followRetune({ query, fit, band }) {
  if (!current || own || !query || !fit?.length || band !== undefined) return false;
  if (withoutNumbers(query) !== withoutNumbers(current.grid.query)) return false;
  current.grid.query = query;
  offerText(query);
  changeView({}, false);
  return true;
}

watchView((change, isOwn) => {
  if (!isOwn && followRetune(change)) return;
  if (change.query === undefined ? change.band !== undefined : !isOwn) void follow();
});
server.addEventListener("changed", renew);
server.addEventListener("outdated", renew);
