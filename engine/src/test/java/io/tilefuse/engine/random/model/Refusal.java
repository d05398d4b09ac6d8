package io.tilefuse.engine.random.model;

/** The language says that this operation fails. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Refusal(String reason) {
        super(reason, null, false, false);
    }

    static void unless(boolean condition, String reason) {
        if (!condition) {
            throw new Refusal(reason);
        }
    }
}
