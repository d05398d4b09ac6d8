/**
 * A syntax tree in, typed operator trees out. A {@link io.tilefuse.binder.bind.Binder} holds a scope, and {@code
 * ExpressionDispatch} sends each construct of the language to its file here. That checks it, and says which cell of its operands
 * each cell of its result is.
 *
 * <ul>
 *   <li>The scope and its ends: {@code Binder}, {@code ScalarEvaluation}, {@code CellPlanner}, {@code AnswerBuilder}, {@code Updates}.
 *   <li>Cell by cell: {@code Functions}, {@code Induction}, {@code AxisPairing}, {@code Cases}, {@code Structs}.
 *   <li>Loops: {@code ArrayConstructors}, {@code Iteration}, {@code CondenserFunctions}, {@code Zones}.
 *   <li>Cells moved by index: {@code Subsets}, {@code DomainFunctions}, {@code Rearrangements}, {@code Clips}.
 *   <li>Cells chosen by coordinate: {@code Selections}, {@code MapSelections}.
 *   <li>Files: {@code FormatFunctions}.
 * </ul>
 */
package io.tilefuse.binder.bind;
