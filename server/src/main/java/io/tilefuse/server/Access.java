package io.tilefuse.server;

/** Who may use a route. */
enum Access {
    /** Needs no credentials. */
    ANYONE,
    READ,
    /** Only read-write users, and never a page of another origin. */
    WRITE
}
