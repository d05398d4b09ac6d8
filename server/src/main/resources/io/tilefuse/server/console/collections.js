/** @file The list of collections with their axes, and the examples that go with them. */
import { json } from "./api.js";
import { find, make, span } from "./dom.js";
import { examples, selecting } from "./examples.js";
import { counted, size } from "./numbers.js";
import { mayWrite } from "./session.js";

/** @type {import("./api.js").Collection[]} */
export let collections = [];

/** The name of the collection that the examples are for. */
let chosen = "";

/** Counts the requests, so that a slow answer does not replace a later one. */
let [requests, listed] = [0, 0];

/** @param {(query: string) => void} open runs a query that the user picks */
export async function listCollections(open) {
  const own = ++requests;
  /** @type {import("./api.js").Collection[]} */
  const latest = await json("collections");
  const list = find("collections", HTMLElement);
  if (own < listed || (list.children.length && JSON.stringify(latest) === JSON.stringify(collections))) return;
  [collections, listed] = [latest, own];
  const none = mayWrite() ? "None yet. Drop a file on this page." : "None yet.";
  list.replaceChildren(
    ...collections.map((collection) => entry(collection, open)),
    ...(collections.length ? [] : [make("li", { className: "hint" }, none)]),
  );
  find("collection-names", HTMLElement).replaceChildren(
    ...collections.filter((collection) => !collection.query).map(({ name }) => make("option", { value: name })),
  );
  listExamples(open);
}

/** @param {(query: string) => void} open */
function listExamples(open) {
  find("examples", HTMLElement).replaceChildren(
    ...examples(collections, chosen).map(([title, query]) =>
      make("li", {}, make("button", { onclick: () => open(query) }, title)),
    ),
  );
}

/** @param {import("./api.js").Collection} collection @param {(query: string) => void} open */
function entry(collection, open) {
  const array = collection.arrays.at(0);
  const amount = array && collection.arrayCount === 1 ? size(array.bytes) : counted(collection.arrayCount, "array");
  const onclick = () => {
    chosen = collection.name;
    listExamples(open);
    open(selecting(collection));
  };
  const button = make(
    "button",
    { onclick },
    make("b", {}, collection.name),
    span("hint", collection.query ? "view" : amount),
  );
  return make(
    "li",
    {},
    button,
    ...(collection.query
      ? [make("details", {}, make("summary", {}, "query"), make("code", {}, collection.query))]
      : []),
    ...(array ? [make("table", {}, ...array.axes.map(axisRow)), attributes(collection, array)] : []),
  );
}

/** @param {import("./api.js").StoredAxis} axis @param {number} n */
function axisRow(axis, n) {
  const ends = axis.first ? `${axis.first} … ${axis.last}` : `${axis.lo} … ${axis.hi}`;
  const cells = [
    make("td", {}, (axis.hi - axis.lo + 1).toLocaleString("en")),
    make("td", { title: `${ends} ${axis.unit}` }, ends),
  ];
  return make("tr", {}, make("th", { scope: "row", title: axis.name }, axis.name || `axis ${n}`), ...cells);
}

/** @param {import("./api.js").Collection} collection @param {import("./api.js").StoredArray} array */
function attributes(collection, array) {
  const ofBands = array.bands.flatMap((band) =>
    Object.entries(band.attributes).map(([name, value]) => [
      array.bands.length > 1 ? `${band.name}.${name}` : name,
      value,
    ]),
  );
  const all = [["cells", collection.cellType], ["CRS", array.crs], ...ofBands, ...Object.entries(array.attributes)];
  const terms = all
    .filter(([, value]) => value)
    .flatMap(([name, value]) => [make("dt", {}, name), make("dd", {}, value)]);
  const type = collection.fieldNames.join(", ") || collection.cellType;
  return make(
    "details",
    {},
    make("summary", {}, [type, array.crs].filter(Boolean).join(" · ")),
    make("dl", {}, ...terms),
  );
}
