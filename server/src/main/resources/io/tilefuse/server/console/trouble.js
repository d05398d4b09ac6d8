/** @file What a part of the result shows in place of what it could not load. */
import { watched } from "./activity.js";
import { explained, isPassing, server } from "./api.js";
import { make } from "./dom.js";

/** A failure and a button that tries again. If the cause may pass, so does each sign of life from the server. */
export class Trouble {
  #text = make("pre");
  #isPassing = false;

  /** @param {() => void} retry @param {AbortSignal} closed */
  constructor(retry, closed) {
    const button = make("button", { onclick: retry }, "Try again");
    this.element = make("div", { className: "trouble", role: "alert", hidden: true }, this.#text, button);
    server.addEventListener("alive", () => this.#isPassing && retry(), { signal: closed });
  }

  /** @param {unknown} failure */
  show(failure) {
    this.#text.textContent = explained(failure);
    this.#isPassing = isPassing(failure);
    this.element.hidden = false;
  }

  clear() {
    this.#text.textContent = "";
    this.#isPassing = false;
    this.element.hidden = true;
  }
}

/**
 * Keeps a box showing what is wanted. What it shows meanwhile is marked as busy, and a failure empties it.
 * @template Wanted, Answer
 * @param {HTMLElement} box
 * @param {AbortSignal} closed
 * @param {(wanted: Wanted, job: import("./api.js").Job) => Promise<Answer>} load
 * @param {(wanted: Wanted, answer?: Answer) => void} show gets no answer after a failure
 */
export function loader(box, closed, load, show) {
  /** @type {Wanted} */
  let latest;
  let control = new AbortController();
  closed.addEventListener("abort", () => control.abort());
  const trouble = new Trouble(start, closed);

  async function start() {
    control.abort();
    const [own, wanted] = [(control = new AbortController()), latest];
    box.ariaBusy = "true";
    trouble.clear();
    const outcome = await watched((job) => load(wanted, job), own).then(
      (answer) => ({ answer, failure: undefined }),
      (failure) => ({ answer: undefined, failure }),
    );
    if (own !== control || closed.aborted) return;
    show(wanted, outcome.answer);
    if (outcome.failure) trouble.show(outcome.failure);
    box.ariaBusy = "false";
  }

  return {
    trouble: trouble.element,
    /** @param {Wanted} wanted plain data */
    want(wanted) {
      if (JSON.stringify(wanted) === JSON.stringify(latest)) return;
      latest = wanted;
      void start();
    },
  };
}
