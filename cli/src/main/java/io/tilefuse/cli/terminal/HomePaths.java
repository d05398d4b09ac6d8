package io.tilefuse.cli.terminal;

import java.nio.file.Path;

/** Paths as they are typed at a prompt, where no outer shell expands the tilde. */
public final class HomePaths {
    private HomePaths() {}

    /** Java's user.home ignores $HOME, which is what ~ means to a shell. */
    public static Path home() {
        return Path.of(System.getenv().getOrDefault("HOME", System.getProperty("user.home")));
    }

    public static Path of(String typed) {
        return typed.startsWith("~/") ? home().resolve(typed.substring(2)) : Path.of(typed);
    }
}
