/** @file Numbers as people read them. */

/** @param {number} value @param {number} lo @param {number} hi */
export function clamp(value, lo, hi) {
  return Math.max(lo, Math.min(hi, value));
}

/** The numbers from 0 up to a count. @param {number} count */
export function upTo(count) {
  return Array.from({ length: count }, (_, n) => n);
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} bytes */
export function size(bytes) {
  const power = clamp(Math.floor(Math.log10(bytes) / 3), 0, 5);
  return `${Number((bytes / 1000 ** power).toPrecision(3))} ${["bytes", "kB", "MB", "GB", "TB", "PB"][power]}`;
}

/** @param {number} milliseconds */
export function duration(milliseconds) {
  return milliseconds < 1000 ? `${Math.round(milliseconds)} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
}

/** A value with as many digits as tell it from others within a width. @param {number} value @param {number} width */
export function rounded(value, width) {
  const digits = Math.floor(Math.log10(Math.abs(value) || 1)) - Math.floor(Math.log10(Math.abs(width) || 1)) + 4;
  return Number(value.toPrecision(clamp(digits, 1, 17)));
}

/** A cell's text with its fraction cut to seven digits in all. Whole digits stay. @param {string} text */
export function brief(text) {
  const value = Number(text);
  if (!text.includes(".") || !Number.isFinite(value)) return text;
  return String(Number(value.toPrecision(clamp(Math.floor(Math.log10(Math.abs(value))) + 1, 7, 17))));
}
