package io.tilefuse.formats.text;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.axes.RegularNumbers;

/** Spells coordinates that are numbers. */
final class CoordinateText {
    /** The digits past these are only the rounding of a first coordinate plus so many steps. */
    private static final int COMPUTED_DIGITS = 15;

    private CoordinateText() {}

    static void write(Numbers numbers, long offset, TextBuffer out) {
        if (numbers instanceof RegularNumbers) {
            RealText.write(numbers.get(offset), COMPUTED_DIGITS, out);
        } else {
            RealText.writeExactly(numbers.get(offset), Atom.DOUBLE, out);
        }
    }
}
