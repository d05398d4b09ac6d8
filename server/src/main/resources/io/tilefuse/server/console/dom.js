/** @file Builds the page from elements and text. Nothing is ever parsed as markup. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return /** @type {HTMLElementTagNameMap[Tag]} */ (element);
}

/**
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function span(className, ...children) {
  return make("span", { className }, ...children);
}

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new TypeError(`The page has no ${kind.name} #${id}.`);
  return element;
}

/**
 * A labelled list to choose from.
 * @param {string} label
 * @param {[value: string, text: string][]} options
 * @param {(value: string) => void} choose
 */
export function chooser(label, options, choose) {
  const select = make(
    "select",
    { ariaLabel: label },
    ...options.map(([value, text]) => make("option", { value }, text)),
  );
  select.onchange = () => choose(select.value);
  return select;
}

/** One of eight colours that are easy to tell apart. @param {number} n */
export function tint(n) {
  return ["#4fd1c5", "#f6ad55", "#b794f4", "#f687b3", "#9ae66e", "#63b3ed", "#f6e05e", "#fc8181"][n % 8];
}
