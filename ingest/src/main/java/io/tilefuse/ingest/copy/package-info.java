/** The chunks of files come in, each decoded once, and whole tiles of any other shape go out, in bounded memory. */
package io.tilefuse.ingest.copy;
