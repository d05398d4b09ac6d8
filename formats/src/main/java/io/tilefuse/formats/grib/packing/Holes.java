package io.tilefuse.formats.grib.packing;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Makes the mask of a field's values when the first one turns out to be missing. */
final class Holes {
    private Holes() {}

    /** The mask with one more hole. */
    static byte[] punch(byte @Nullable [] present, int count, int hole) {
        byte[] mask = present;
        if (mask == null) {
            mask = new byte[count];
            Arrays.fill(mask, (byte) 1);
        }
        mask[hole] = 0;
        return mask;
    }
}
