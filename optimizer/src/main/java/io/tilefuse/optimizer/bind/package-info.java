/**
 * A syntax tree in, typed operator trees out. {@link io.tilefuse.optimizer.bind.Binder} only dispatches: each construct
 * of the language has a file here that checks it and says which cell of its operands each cell of its result is.
 */
package io.tilefuse.optimizer.bind;
