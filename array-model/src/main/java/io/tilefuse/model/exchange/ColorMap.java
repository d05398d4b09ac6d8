package io.tilefuse.model.exchange;

import java.util.List;

/** The {@code colorMap} option of {@code encode}: turns one band into 1, 3 or 4 bands of {@code char}. */
public record ColorMap(Kind kind, List<Entry> entries) {
    /** How a value between two keys is coloured. */
    public enum Kind {
        VALUES,
        INTERVALS,
        RAMP
    }

    /** A key and its colour. A map's entries rise by key, and all their colours have equally many bands. */
    public record Entry(double key, List<Integer> color) {}

    public int bands() {
        return entries.get(0).color().size();
    }
}
