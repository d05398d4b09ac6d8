/** @file A result that is not one plain array: scalars, texts, files, or several arrays. */
import { make, span } from "./dom.js";
import { counted, size } from "./numbers.js";

const LONGEST_TEXT = 100_000;

/**
 * @param {import("./multipart.js").Part[]} parts
 * @param {number} count of all elements, of which the parts may be only the first
 * @param {AbortSignal} closed
 * @returns {import("./result.js").Panel}
 */
export function elementsPanel(parts, count, closed) {
  const rows = parts.map((part, n) =>
    make("tr", {}, make("th", { scope: "row" }, String(n + 1)), make("td", {}, ...content(part, n, closed))),
  );
  const notes = [
    parts.length < count
      ? `${parts.length} of ${counted(count, "element")} shown. Download the result for all of it.`
      : "",
    parts.some((part) => part.headers["X-Rasql-Kind"] === "array") && count > 1
      ? "To see one as a picture, choose it with where."
      : "",
  ];
  const caption = notes.join(" ").trim();
  const table = make(
    "table",
    { className: "elements" },
    ...(caption ? [make("caption", {}, caption)] : []),
    make("tbody", {}, ...rows),
  );
  return {
    element: make(
      "div",
      { className: "sheet", tabIndex: 0 },
      count ? table : make("p", { className: "empty" }, "The result is empty."),
    ),
    update() {},
  };
}

/** @param {import("./multipart.js").Part} part @param {number} n @param {AbortSignal} closed */
function content({ headers, body }, n, closed) {
  const type = headers["Content-Type"];
  const text = () =>
    make(
      "pre",
      {},
      new TextDecoder().decode(body.subarray(0, LONGEST_TEXT)) + (body.length > LONGEST_TEXT ? " …" : ""),
    );
  if (!["array", "encoded"].includes(headers["X-Rasql-Kind"])) return [text()];
  const href = URL.createObjectURL(new Blob([body], { type }));
  closed.addEventListener("abort", () => URL.revokeObjectURL(href));
  const download = `result_${n + 1}.${headers["X-Rasql-Extension"]}`;
  const facts = [headers["X-Rasql-Cell-Type"], headers["X-Rasql-Domain"], size(body.length)]
    .filter(Boolean)
    .join(" · ");
  const preview = /^image\/(png|jpeg)/.test(type)
    ? [make("img", { src: href, alt: download })]
    : /^text\/|json/.test(type)
      ? [text()]
      : [];
  return [make("div", { className: "bar" }, make("a", { href, download }, download), span("hint", facts)), ...preview];
}
