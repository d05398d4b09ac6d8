package io.tilefuse.grammar;

/**
 * The bounds on a statement's size that an operator may choose.
 *
 * @param tokens counts an array literal as one
 * @param depth the length of a chain of operations that each use the one before
 */
public record TextLimits(int characters, int tokens, int nesting, int depth) {
    public static final TextLimits DEFAULT = new TextLimits(64 << 20, 1_000_000, 1_000, 10_000);

    /** About the most memory that reading a text of this length takes: copies of it, its literals, and its tokens' nodes. */
    public double bytesToRead(int length) {
        return 8.0 * length + 250.0 * Math.min(length, tokens);
    }
}
