/**
 * The parameter string of {@code encode} or {@code decode} comes in, and a request for one format's code goes out.
 * The options that all formats share are applied here, once.
 */
package io.tilefuse.formats.request;
