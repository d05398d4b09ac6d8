package io.tilefuse.server.http;

/**
 * Who sent a request. Transactions and queries belong to equal callers.
 *
 * @param name the user's, or empty where no user had to log in
 * @param site the origin of the foreign page that sent it, or empty
 */
public record Caller(String name, AccessLevel access, String site) {
    public static final Caller STRANGER = new Caller("", AccessLevel.ANYONE, "");

    /** Whoever reaches a server that has no users. */
    public static final Caller LOCAL = new Caller("", AccessLevel.WRITE, "");

    public boolean may(AccessLevel needed) {
        return access.compareTo(needed) >= 0;
    }

    /** This caller in a page of another origin, which may read at most. */
    public Caller from(String origin) {
        return new Caller(name, may(AccessLevel.READ) ? AccessLevel.READ : access, origin);
    }

    /** Whether this caller may see and cancel the other's work. */
    boolean oversees(Caller other) {
        return may(AccessLevel.WRITE) || equals(other);
    }

    /** A sentence, for a caller who may only read. */
    public String whyReadOnly() {
        return site.isEmpty() ? "The user " + name + " is read-only." : "A page of another origin may only read.";
    }
}
