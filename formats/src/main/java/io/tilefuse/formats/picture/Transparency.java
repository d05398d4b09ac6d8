package io.tilefuse.formats.picture;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.request.EncodeRequest;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;

/**
 * How a picture that is written shows missing cells. One colour stands for them where there is one to spare, since the
 * file then has the array's own bands. Otherwise an alpha band hides each pixel that lacks any band.
 *
 * @param key the samples of the transparent colour, or none
 * @param byAlpha whether missing cells go into an alpha band
 */
public record Transparency(List<Integer> key, boolean byAlpha) {
    public static final Transparency BY_ALPHA = new Transparency(List.of(), true);

    public static Transparency of(EncodeRequest request, Atom sample) {
        int bands = request.cellType().bands().size();
        List<Integer> given = bands % 2 == 0 ? List.of() : colorKey(request.nodata(), sample);
        if (!request.mayBeMissing()) {
            return new Transparency(given, false);
        }
        if (!given.isEmpty() && sample != Atom.BOOL) {
            return new Transparency(given, false);
        }
        OptionalLong imported = request.meaning().bands().get(0).nodata();
        if (request.cellType() == sample && sample != Atom.BOOL && imported.isPresent()) {
            return new Transparency(List.of((int) imported.getAsLong()), false);
        }
        int colors =
                Palette.ofBytes(request).map(palette -> palette.colors().size()).orElse(0);
        if (colors == Palette.MOST_COLORS) {
            throw ErrorCode.CONVERSION_FAILED
                    .error("a palette of %d colours leaves none for missing cells", colors)
                    .advise("Name the transparent index with the option nodata.");
        }
        return colors == 0 ? BY_ALPHA : new Transparency(List.of(colors), false);
    }

    /** Whether one band of bytes has no missing cells, or a value that is known to be free for them. */
    public static boolean hasKeyIfNeeded(EncodeRequest request) {
        return !request.mayBeMissing()
                || !colorKey(request.nodata(), Atom.CHAR).isEmpty()
                || request.meaning().bands().get(0).nodata().isPresent();
    }

    /** A value that no sample holds gives no key: clamped, it would hide others. */
    private static List<Integer> colorKey(List<Double> nodata, Atom sample) {
        double greatest = sample.toDouble(sample.greatest());
        if (!nodata.stream().allMatch(value -> value == Math.rint(value) && value >= 0 && value <= greatest)) {
            return List.of();
        }
        return nodata.stream()
                .map(value -> value.intValue() * (sample == Atom.BOOL ? 255 : 1))
                .toList();
    }

    /** The number of bands in the file. */
    public int bands(int ofArray) {
        return byAlpha ? ofArray + ofArray % 2 : ofArray;
    }

    /** The pixels for a run of cells. */
    public Tile apply(Tile run) {
        List<byte[]> masks = run.channels().stream()
                .map(Channel::present)
                .filter(Objects::nonNull)
                .toList();
        List<Channel> pixels = new ArrayList<>(run.channels());
        if (bands(pixels.size()) > pixels.size()) {
            Atom sample = run.channel(0).type();
            pixels.add(Channel.filled(sample, run.cells(), sample.greatest()));
        }
        if (byAlpha) {
            pixels.set(pixels.size() - 1, painted(pixels.get(pixels.size() - 1), masks, 0));
        }
        for (int band = 0; band < key.size(); band++) {
            pixels.set(band, painted(pixels.get(band), masks, key.get(band)));
        }
        return new Tile(run.shape(), pixels);
    }

    private static Channel painted(Channel band, List<byte[]> masks, int value) {
        if (masks.isEmpty()) {
            return band;
        }
        Channel copy = Channel.allocate(band.type(), band.length());
        System.arraycopy(band.values(), 0, copy.values(), 0, band.length());
        for (byte[] present : masks) {
            for (int cell = 0; cell < present.length; cell++) {
                if (present[cell] == 0) {
                    copy.set(cell, value);
                }
            }
        }
        return copy;
    }
}
