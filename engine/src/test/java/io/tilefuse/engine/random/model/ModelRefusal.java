package io.tilefuse.engine.random.model;

/** The language says that this operation fails. */
public final class ModelRefusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    public ModelRefusal(String reason) {
        super(reason, null, false, false);
    }

    static void unless(boolean condition, String reason) {
        if (!condition) {
            throw new ModelRefusal(reason);
        }
    }
}
