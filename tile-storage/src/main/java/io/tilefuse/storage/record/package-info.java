/** Small checksummed records: numbers, texts and domains come in, and the bytes of a page or a definition go out. */
package io.tilefuse.storage.record;
