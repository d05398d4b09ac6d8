/**
 * Syntax trees in, plans out. {@link io.tilefuse.binder.Planner} is the way in. It binds and types an expression
 * ({@code bind}), and hands the resulting trees to the optimizer.
 */
package io.tilefuse.binder;
