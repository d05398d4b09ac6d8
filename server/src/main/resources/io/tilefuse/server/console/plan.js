/** @file The plan of a query as a tree, with the result at its root. */
import { watched } from "./activity.js";
import { explained, json } from "./api.js";
import { make, span, tint } from "./dom.js";

/**
 * @typedef {{name: string, space: string, inputs: number[], details: string[], source: string, milliseconds: number}} Stage
 * @typedef {{parts: {title: string, stages: Stage[]}[], totals: string[]}} Plan
 */

/** @param {string} query @param {AbortSignal} closed @returns {import("./result.js").Panel} */
export function planPanel(query, closed) {
  const totals = span("totals hint");
  const trees = make("div");
  let control = new AbortController();
  closed.addEventListener("abort", () => control.abort());

  /** The cache of results is left out, or a query that has just run would seem to cost nothing. @param {"on" | "off"} analyze */
  async function load(analyze) {
    control.abort();
    const own = (control = new AbortController());
    totals.role = null;
    trees.ariaBusy = "true";
    try {
      /** @type {Plan} */
      const plan = await watched((job) => json("plan", { query, analyze, reuse: "off" }, job), own);
      totals.textContent = plan.totals.join(" · ") || "To measure is to compute the whole result, and discard it.";
      trees.replaceChildren(
        ...plan.parts.flatMap((part) => [make("h3", {}, part.title), tree(part.stages, analyze === "on")]),
      );
    } catch (failure) {
      if (own !== control) return;
      Object.assign(totals, { role: "alert", textContent: explained(failure) });
      trees.replaceChildren();
    }
    trees.ariaBusy = "false";
  }

  void load("off");
  const bar = make("div", { className: "bar" }, make("button", { onclick: () => load("on") }, "Measure"), totals);
  return { element: make("div", { className: "plan" }, bar, trees), update() {} };
}

/** A stage that several others read is drawn under the first, and named under the rest. @param {Stage[]} stages @param {boolean} isMeasured */
function tree(stages, isMeasured) {
  const total = stages.reduce((sum, stage) => sum + stage.milliseconds, 0);
  const drawn = new Set();

  /** @param {number} n @returns {HTMLElement} */
  function branch(n) {
    const stage = stages[n];
    const item = make("li");
    item.style.setProperty("--tint", stage.source ? tint(n) : "#9aa7ba");
    if (drawn.has(n)) {
      item.append(make("div", { className: "stage" }, make("b", {}, stage.name), span("hint", " as above")));
      return item;
    }
    drawn.add(n);
    const time = [
      make("meter", { value: stage.milliseconds / (total || 1), ariaLabel: "Share of the time" }),
      span("time", `${stage.milliseconds.toFixed(2)} ms`),
    ];
    const source = make(
      "details",
      {},
      make("summary", {}, "Generated source"),
      make("pre", { tabIndex: 0 }, stage.source),
    );
    item.append(
      make(
        "div",
        { className: "stage" },
        make(
          "div",
          { className: "bar" },
          make("b", {}, stage.name),
          span("hint", stage.space),
          ...(isMeasured ? time : []),
        ),
        make("div", { className: "facts" }, ...stage.details.map((detail) => span("hint", detail))),
        ...(stage.source ? [source] : []),
      ),
      make("ul", {}, ...stage.inputs.map(branch)),
    );
    return item;
  }

  const read = new Set(stages.flatMap((stage) => stage.inputs));
  return make("ul", {}, ...[...stages.keys()].filter((n) => !read.has(n)).map(branch));
}
