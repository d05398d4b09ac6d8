/**
 * What the engine and the optimizer hand each other. The engine gives an {@link
 * io.tilefuse.binder.contract.Environment} and a binding for each variable, and gets plans, wrapped in what a
 * statement must know of them.
 */
package io.tilefuse.binder.contract;
