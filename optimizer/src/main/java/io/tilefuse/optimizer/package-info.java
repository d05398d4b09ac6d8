/**
 * Operator trees in, plans out. {@link io.tilefuse.optimizer.Pipeline} rewrites the trees ({@code rewrite}) and
 * conflates them into fragments ({@code conflate}).
 */
package io.tilefuse.optimizer;
