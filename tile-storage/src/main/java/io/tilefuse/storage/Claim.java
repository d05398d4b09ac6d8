package io.tilefuse.storage;

import java.util.Optional;

/**
 * What a write replaces, as far as is known before it runs. This decides only who waits for whom: conflicts are found
 * at commit, whatever was claimed.
 *
 * @param collection the one whose arrays or definition the write replaces, if it does more than add
 * @param whole whether any other write to that collection is likely to be in its way
 */
public record Claim(Optional<String> collection, boolean whole) {
    public static final Claim NOTHING = new Claim(Optional.empty(), false);

    public static Claim allOf(String collection) {
        return new Claim(Optional.of(collection), true);
    }

    public static Claim someArraysOf(String collection) {
        return new Claim(Optional.of(collection), false);
    }
}
