package io.tilefuse.views.maps;

import io.tilefuse.model.Atom;
import io.tilefuse.model.CellType;
import io.tilefuse.model.Channel;
import io.tilefuse.model.Tile;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Colours the cells of a map tile. One band goes through the palette. Two to four are what they would be in a PNG. */
public record Painter(Palette palette, Range range) {
    private static final int LEVELS = 256;
    private static final int OPAQUE = 0xff;

    public static boolean canPaint(CellType type) {
        return type.bands().size() <= 4 && type.bands().stream().allMatch(Atom.class::isInstance);
    }

    /** The tile's pixels as 0xRRGGBBAA. They are transparent where a band is missing, and beside the array. */
    public int[] paint(Tile cells, BitSet outside) {
        int[] colours = cells.channels().size() == 1 ? shades(cells.channel(0)) : mixed(cells.channels());
        outside.stream().forEach(n -> colours[n] = 0);
        int columns = (int) cells.shape().extent(1);
        int[] pixels = new int[TileGrid.SIDE * TileGrid.SIDE];
        for (int row = 0; row < cells.shape().extent(0); row++) {
            System.arraycopy(colours, row * columns, pixels, row * TileGrid.SIDE, columns);
        }
        return pixels;
    }

    private int[] shades(Channel band) {
        // Each char keeps a shade of its own, so that a grey picture is drawn as it is.
        int[] shades = new int[band.type() == Atom.CHAR ? LEVELS : Palette.SHADES];
        Arrays.setAll(shades, n -> palette.at(n / (shades.length - 1.0)));
        double[] values = values(band);
        int[] colours = new int[values.length];
        for (int n = 0; n < values.length; n++) {
            colours[n] = Double.isNaN(values[n]) ? 0 : shades[range.step(values[n], shades.length)];
        }
        return colours;
    }

    private int[] mixed(List<Channel> channels) {
        double[][] bands = channels.stream().map(Painter::values).toArray(double[][]::new);
        int[] sources = bands.length == 2 ? new int[] {0, 0, 0, 1} : new int[] {0, 1, 2, 3};
        int[] colours = new int[bands[0].length];
        for (int n = 0; n < colours.length; n++) {
            int colour = 0;
            boolean missing = false;
            for (int band : sources) {
                missing |= band < bands.length && Double.isNaN(bands[band][n]);
                colour = (colour << Byte.SIZE) | (band < bands.length ? range.step(bands[band][n], LEVELS) : OPAQUE);
            }
            colours[n] = missing ? 0 : colour;
        }
        return colours;
    }

    /** With NaN in the holes. */
    static double[] values(Channel band) {
        double[] values = new double[band.length()];
        Atom type = band.type();
        for (int n = 0; n < values.length; n++) {
            values[n] = band.has(n) ? type.toDouble(band.get(n)) : Double.NaN;
        }
        return values;
    }
}
