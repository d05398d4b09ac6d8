/** Runs of bytes that formats read and write, in a file, in memory or in a spool. */
package io.tilefuse.formats.io;
