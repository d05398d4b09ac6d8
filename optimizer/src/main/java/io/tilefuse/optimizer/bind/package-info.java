/**
 * A syntax tree in, typed operator trees out. A {@link io.tilefuse.optimizer.bind.Binder} holds a scope, and {@code
 * Dispatch} sends each construct of the language to its file here. That checks it, and says which cell of its operands
 * each cell of its result is.
 */
package io.tilefuse.optimizer.bind;
