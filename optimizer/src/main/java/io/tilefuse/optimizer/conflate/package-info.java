/**
 * Rewritten trees in, a graph of stages out. {@link io.tilefuse.optimizer.conflate.Lifting} cuts the trees at their
 * blocking nodes, {@link io.tilefuse.optimizer.conflate.SharedScans} finds the pieces that can share a scan, and each
 * group of pieces becomes one fragment.
 */
package io.tilefuse.optimizer.conflate;
