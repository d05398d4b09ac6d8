/**
 * Import. Files come in, and one change to one array goes out. {@link io.tilefuse.engine.ingest.Importer} reads top to
 * bottom: the files' headers make a {@linkplain io.tilefuse.engine.ingest.plan plan}, and then their cells
 * {@linkplain io.tilefuse.engine.ingest.move move}.
 */
package io.tilefuse.engine.ingest;
