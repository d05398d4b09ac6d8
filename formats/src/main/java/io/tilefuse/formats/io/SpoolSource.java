package io.tilefuse.formats.io;

/** Gives a reader room for what it cannot read in place. Whoever opened the file closes all that this hands out. */
public interface SpoolSource {
    /** An empty spool. */
    Spool spool();
}
