/** @file Cuts the server's multipart answer into the elements of a result. */
import { received } from "./api.js";

/** @typedef {{headers: Record<string, string>, body: Uint8Array<ArrayBuffer>}} Part */

/**
 * Reads an answer up to a size. Of a larger one the rest is dropped, which stops the query, and the whole parts are given.
 * @param {Response} response @param {number} mostBytes @param {number} mostParts
 * @returns {Promise<Part[]>}
 */
export async function readParts(response, mostBytes, mostParts) {
  const boundary = /boundary=(.+)/.exec(response.headers.get("Content-Type") ?? "")?.[1];
  if (!boundary || !response.body) return [];
  const reader = response.body.getReader();
  const chunks = [];
  for (let length = 0; length <= mostBytes;) {
    const { value } = await received(reader.read());
    if (!value) break;
    chunks.push(value);
    length += value.length;
  }
  await reader.cancel();
  const bytes = new Uint8Array(await new Blob(chunks).arrayBuffer());

  // In this encoding each byte is one character, so an offset in the text is one in the bytes.
  const text = new TextDecoder("latin1").decode(bytes);
  const delimiter = `\r\n--${boundary}`;
  const parts = [];
  for (
    let start = delimiter.length, end;
    parts.length < mostParts && (end = text.indexOf(delimiter, start)) >= 0;
    start = end + delimiter.length + 2
  ) {
    const blank = text.indexOf("\r\n\r\n", start);
    const fields = [...text.slice(start, blank).matchAll(/^([\w-]+): (.*)/gm)];
    parts.push({
      headers: Object.fromEntries(fields.map(([, name, value]) => [name, decodeURIComponent(value)])),
      body: bytes.subarray(blank + 4, end),
    });
  }
  return parts;
}
