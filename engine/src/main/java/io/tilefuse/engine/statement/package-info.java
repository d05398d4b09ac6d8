/**
 * A request in, a result out. An {@link io.tilefuse.engine.statement.Execution} holds what one statement has open,
 * {@code Statements} says what each kind does, and an {@code Evaluator} has its expressions planned and run.
 */
package io.tilefuse.engine.statement;
