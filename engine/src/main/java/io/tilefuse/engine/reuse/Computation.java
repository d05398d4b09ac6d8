package io.tilefuse.engine.reuse;

/**
 * A function of position and of stored tiles, and the points at which a stage takes it. Two stages whose computations
 * have the same name give the same values wherever their lattices meet, if the tiles that they read there are the same.
 */
record Computation(ContentHash name, StridedBox space) {}
