/**
 * Syntax trees in, plans out. {@link io.tilefuse.optimizer.Planner} is the way in; it binds and types an expression
 * ({@code bind}), rewrites the trees ({@code rewrite}) and conflates them into fragments ({@code conflate}).
 */
package io.tilefuse.optimizer;
