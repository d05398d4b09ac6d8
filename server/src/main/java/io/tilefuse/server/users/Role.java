package io.tilefuse.server.users;

import java.util.stream.Stream;

/** What a user may do. */
public enum Role {
    READ_ONLY("read-only"),
    READ_WRITE("read-write");

    private final String spelling;

    Role(String spelling) {
        this.spelling = spelling;
    }

    /** Refuses any other text with an {@link IllegalArgumentException} fit for users. */
    public static Role named(String name) {
        return Stream.of(values())
                .filter(role -> role.spelling.equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("a role is read-only or read-write"));
    }

    @Override
    public String toString() {
        return spelling;
    }
}
