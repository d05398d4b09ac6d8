/** @file Who is in the shared view, and where they point. */

/** @typedef {{id: number, name: string, pointer: number[]}} Person */

/** Fires "change" when the others or their pointers change, and "point" when this user's pointer moves. */
class People extends EventTarget {
  /** @type {Person[]} */
  others = [];
  /** @type {number[]} */
  pointer = [];

  /** @param {Person[]} others */
  meet(others) {
    this.others = others;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {number[]} pointer in cells of the picture, or empty */
  point(pointer) {
    this.pointer = pointer;
    this.dispatchEvent(new Event("point"));
  }
}

export const people = new People();

/** @param {Person} person */
export function nameOf(person) {
  return person.name || `Guest ${person.id}`;
}
