package io.tilefuse.views.drawing;

import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.picture.ColourRange;
import io.tilefuse.formats.picture.ColourTable;
import io.tilefuse.formats.picture.Painter;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.exchange.ColorMap;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * How cells get their colours, and what a legend is to show of that.
 *
 * @param paint gives a pixel for each cell, as 0xRRGGBBAA
 * @param marks the values that a legend names, the lowest first. There are none if the cells are colours themselves
 * @param isSmooth whether the values between the marks have colours between theirs
 */
public record Shading(Function<Tile, int[]> paint, List<Double> marks, boolean isSmooth) {
    private static final int RAMP_MARKS = 9;

    /** One band along a ramp. */
    public static Shading ofAmounts(Painter painter) {
        ColourRange range = painter.range();
        return new Shading(
                painter::paint,
                IntStream.range(0, RAMP_MARKS)
                        .mapToObj(n -> range.lo() + (range.hi() - range.lo()) / (RAMP_MARKS - 1) * n)
                        .toList(),
                true);
    }

    public static Shading ofTable(ColorMap map) {
        return new Shading(
                new ColourTable(map)::paint,
                map.entries().stream().map(ColorMap.Entry::key).toList(),
                map.kind() == ColorMap.Kind.RAMP);
    }

    /** Several bands as the parts of a colour. */
    public static Shading ofPicture(Painter painter, List<Band> bands) {
        return new Shading(cells -> painter.paint(withColourKey(cells, bands)), List.of(), false);
    }

    /** In a photograph whose nodata is 0, pure red is no hole. Only a pixel that lacks all its bands is. */
    private static Tile withColourKey(Tile cells, List<Band> bands) {
        if (cells.channels().stream().allMatch(band -> band.present() == null)
                || cells.channels().stream().anyMatch(band -> band.type() != Atom.CHAR)) {
            return cells;
        }
        byte[] present = new byte[cells.cells()];
        return new Tile(
                cells.shape(),
                IntStream.range(0, bands.size())
                        .mapToObj(n ->
                                filled(cells.channel(n), bands.get(n).nodata().orElse(0), present))
                        .toList());
    }

    /** Adds the band's cells to those that are present, which all bands share. */
    private static Channel filled(Channel band, long nodata, byte[] present) {
        byte[] values = ((byte[]) band.values()).clone();
        for (int n = 0; n < values.length; n++) {
            if (band.has(n)) {
                present[n] = 1;
            } else {
                values[n] = (byte) nodata;
            }
        }
        return new Channel(Atom.CHAR, values, present);
    }
}
