/**
 * A syntax tree in, typed operator trees out. A {@link io.tilefuse.optimizer.bind.Binder} holds a scope, and {@code
 * Dispatch} sends each construct of the language to its file here. That checks it, and says which cell of its operands
 * each cell of its result is.
 *
 * <ul>
 *   <li>The scope and its ends: {@code Binder}, {@code Evaluation}, {@code Planning}, {@code Answers}, {@code Updates}.
 *   <li>Cell by cell: {@code Functions}, {@code Induction}, {@code Pairing}, {@code Cases}, {@code Structs}.
 *   <li>Loops: {@code Constructors}, {@code Loop}, {@code Reductions}, {@code Zones}.
 *   <li>Cells moved by index: {@code Subsets}, {@code Geometry}, {@code Rearrangements}, {@code Clips}.
 *   <li>Cells chosen by coordinate: {@code Selections}, {@code MapSelections}.
 *   <li>Files: {@code Conversions}.
 * </ul>
 */
package io.tilefuse.optimizer.bind;
