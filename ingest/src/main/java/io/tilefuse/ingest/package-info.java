/**
 * Files come in, and one array goes out. Their headers are {@linkplain io.tilefuse.ingest.join joined} into a plan.
 * {@link io.tilefuse.ingest.FileCubes} opens that as a lazy {@linkplain io.tilefuse.ingest.cube cube}, and
 * {@link io.tilefuse.ingest.Importer} {@linkplain io.tilefuse.ingest.copy copies} its cells into tiles.
 */
package io.tilefuse.ingest;
