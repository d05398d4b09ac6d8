/**
 * An outline and an index of placed files come in, and an array goes out whose tiles are the files' own chunks. A file
 * is opened when the first of its cells is wanted.
 */
package io.tilefuse.ingest.cube;
