/**
 * The typed operator tree. Every node stands for one number, as a function of the {@link
 * io.tilefuse.model.tree.Index indices} around it.
 *
 * <p>Two constructors bind indices: {@link io.tilefuse.model.tree.Marray} makes an array of a number, and {@link
 * io.tilefuse.model.tree.Condense} folds a number over a box. {@link io.tilefuse.model.tree.Read} takes a number out
 * of an array, and the expressions that it is given are the index map of a trim, slice, flip, scale or sort. Bands,
 * complex parts, holes and nulls do not appear: the binder gives each channel, and each mask, a tree of its own.
 */
package io.tilefuse.model.tree;
