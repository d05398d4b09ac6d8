/** @file Cuts rasql into tokens, well enough to colour and complete it. */

/** @typedef {{kind: string, text: string, start: number}} Token */

const TOKEN =
  /(?<comment>(?:--|\/\/).*)|(?<string>"(?:[^"\\]|\\[^])*"?)|(?<number>\$?\d(?:\.\d|[eE][+-]\d|\w)*)|(?<name>[a-zA-Z_]\w*)|(?<space>\s+)|(?<sign>[^])/gu;

/** The server's words, once it has sent them. */
export const words = {
  keywords: new Set(/** @type {string[]} */ ([])),
  functions: new Set(/** @type {string[]} */ ([])),
  /** These mean something only within a clause, and are free to be names. */
  clauseWords: new Set(/** @type {string[]} */ ([])),
  dateParts: new Set(/** @type {string[]} */ ([])),
};

/** Their texts, joined, are the statement. @param {string} statement @returns {Token[]} */
export function tokens(statement) {
  return Array.from(statement.matchAll(TOKEN), ({ 0: text, index: start, groups = {} }) => {
    const word = text.toLowerCase();
    const kind = Object.keys(groups).find((name) => groups[name]) ?? "sign";
    if (kind !== "name" || statement[start - 1] === ".") return { kind, text, start };
    return { kind: words.functions.has(word) ? "function" : words.keywords.has(word) ? "keyword" : kind, text, start };
  });
}

/** What statements share if they differ only in the values of their numbers. @param {string} statement */
export function withoutNumbers(statement) {
  const solid = tokens(statement).filter(({ kind }) => kind !== "space");
  const unsigned = solid.filter(({ text }, n) => text !== "-" || solid[n + 1]?.kind !== "number");
  return JSON.stringify(unsigned.map(({ kind, text }) => (kind === "number" ? 0 : text)));
}

/** A name as a statement must spell it. @param {string} name */
export function quoted(name) {
  return /^([a-z_]\w*|\d+)$/i.test(name) ? name : `"${name.replace(/["\\]/g, "\\$&")}"`;
}
