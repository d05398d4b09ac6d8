/**
 * The names and headers of files come in. A cube goes out, with the place in it of each step of each file; or an error
 * that says why they make none. No cell is read.
 */
package io.tilefuse.ingest.join;
