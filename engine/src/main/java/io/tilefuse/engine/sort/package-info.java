/** Keys come in, in any number; the permutation that sorts them goes out, as an array that a query can read through. */
package io.tilefuse.engine.sort;
