/**
 * Operator trees in, cheaper trees with the same values out. {@link io.tilefuse.optimizer.rewrite.Faults} turns errors
 * into values, {@link io.tilefuse.optimizer.rewrite.Substitution} pushes subsets down to the leaves, and {@link
 * io.tilefuse.optimizer.rewrite.Rewriter} applies the rules, one to a file, and shares equal subtrees.
 */
package io.tilefuse.optimizer.rewrite;
