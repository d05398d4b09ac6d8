package io.tilefuse.server.users;

import java.util.regex.Pattern;

/** One user. */
public record Account(String name, Role role, PasswordHash password) {
    // HTTP Basic allows no colon. Nothing here needs escaping in a URL or a log, or looks like an option.
    private static final Pattern NAME = Pattern.compile("\\w[\\w.@-]{0,63}");

    /** Refuses a bad name, with a message fit for users. */
    public Account {
        requireName(name);
    }

    public static boolean isName(String text) {
        return NAME.matcher(text).matches();
    }

    /** Refuses a bad name with an {@link IllegalArgumentException} fit for users. */
    public static void requireName(String text) {
        if (!isName(text)) {
            throw new IllegalArgumentException(
                    "a user's name has 1 to 64 ASCII letters, digits and signs of _ . @ -, and starts with none of the last three");
        }
    }
}
