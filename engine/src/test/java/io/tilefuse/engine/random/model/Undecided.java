package io.tilefuse.engine.random.model;

/** The language allows more than one outcome, so this operation makes no test. */
public final class Undecided extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Undecided(String reason) {
        super(reason, null, false, false);
    }

    public static void when(boolean condition, String reason) {
        if (condition) {
            throw new Undecided(reason);
        }
    }
}
