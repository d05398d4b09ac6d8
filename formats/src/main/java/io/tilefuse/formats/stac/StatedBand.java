package io.tilefuse.formats.stac;

import java.io.Serializable;

/**
 * What a STAC item says of the stored numbers of one band.
 *
 * @param nodata NaN if it names none, since that is always missing
 * @param unit of the unpacked values, or empty
 */
public record StatedBand(double nodata, double scale, double offset, String unit) implements Serializable {
    public static final StatedBand PLAIN = new StatedBand(Double.NaN, 1, 0, "");

    public boolean isPacked() {
        return scale != 1 || offset != 0;
    }
}
