/** @file Shows the answer to a statement that gives no single array: its elements, or what it wrote. */
import { report } from "./activity.js";
import { tokens } from "./lexer.js";
import { readParts } from "./multipart.js";
import { counted, duration } from "./numbers.js";
import { showElements, showNote } from "./result.js";

const MOST_BYTES = 32 << 20;
const MOST_ELEMENTS = 1000;

/** @param {string} statement */
function wordsOf(statement) {
  return tokens(statement)
    .filter(({ kind }) => kind !== "space" && kind !== "comment")
    .map(({ text }) => text);
}

/** Whether a query gives the text of dbinfo or version, which rasql types as an array of char. @param {string} query */
export function givesText(query) {
  const words = wordsOf(query.slice(0, 2000)).join(" ");
  return /^select (\( )*(dbinfo \( [^()]*|version \( )\)( \))*( from | ;|$)/i.test(words);
}

/** @param {string} query @param {Response} response @param {number} start of the work, in milliseconds */
export async function showAnswer(query, response, start) {
  const { headers } = response;
  const count = Number(headers.get("X-Rasql-Count"));
  const parts = await readParts(response, MOST_BYTES, MOST_ELEMENTS);
  const time = duration(performance.now() - start);
  if (headers.get("X-Rasql-Statement") === "retrieval") {
    const asText = givesText(query) ? { "X-Rasql-Kind": "string" } : {};
    for (const part of parts) Object.assign(part.headers, asText);
    showElements(query, parts, count);
    report(`${counted(count, "element")} in ${time}`);
  } else {
    const oids = parts.map((part) => new TextDecoder().decode(part.body));
    const changed = Number(headers.get("X-Rasql-Changed"));
    const deed = decodeURIComponent(headers.get("X-Rasql-Summary") ?? "") || deedOf(query, changed, oids);
    showNote(deed);
    report(`Done in ${time}. ${deed}`);
  }
}

/** @param {string} statement which has been carried out @param {number} changed arrays @param {string[]} oids of new ones */
function deedOf(statement, changed, oids) {
  const words = wordsOf(statement.slice(0, 2000));
  const lower = words.map((word) => word.toLowerCase());
  const arrays = counted(changed, "array");
  const [, kind, name] = lower[1] === "or" ? words.slice(2) : words;
  switch (lower[0]) {
    case "insert":
      return `Inserted ${counted(oids.length, "array")} into ${name}, with OID ${oids.join(", ")}.`;
    case "update":
      return `Updated ${arrays} of ${kind}.`;
    case "delete":
      return `Deleted ${lower.includes("along") ? "steps of " : ""}${arrays} from ${name}.`;
    case "create":
    case "drop":
    case "alter":
      return `${{ create: "Created", drop: "Dropped", alter: "Altered" }[lower[0]]} the ${kind.toLowerCase()} ${name}.`;
    default:
      return `Changed ${arrays}.`;
  }
}
