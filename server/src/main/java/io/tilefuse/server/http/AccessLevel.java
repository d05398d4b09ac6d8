package io.tilefuse.server.http;

/** Who may use a route. Each level includes those before it. */
public enum AccessLevel {
    /** Needs no credentials. */
    ANYONE,
    READ,
    /** Read-write users, and never a page of another origin. */
    WRITE,
    /** Whoever can read the token in the database's folder. */
    OWNER
}
