/**
 * The language's operations on numbers, each defined once: a spelling, a typing rule and a formula over primitives.
 * Trees of single numbers go in and come out. Bands, complex parts, nulls and holes are the binder's work.
 */
package io.tilefuse.model.ops;
