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

    // Multiplying a level by one of these puts it into its bytes of a colour.
    private static final int RED = 0x01000000;
    private static final int[] GREY_AND_ALPHA = {0x01010100, 1};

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
        int[] colours = new int[channels.get(0).length()];
        Arrays.fill(colours, channels.size() == 3 ? OPAQUE : 0);
        for (int band = 0; band < channels.size(); band++) {
            int places = channels.size() == 2 ? GREY_AND_ALPHA[band] : RED >> (Byte.SIZE * band);
            byte[] levels = levels(channels.get(band));
            for (int n = 0; n < colours.length; n++) {
                colours[n] |= (levels[n] & 0xff) * places;
            }
        }
        for (Channel band : channels) {
            for (int n = 0; band.present() != null && n < colours.length; n++) {
                colours[n] = band.has(n) ? colours[n] : 0;
            }
        }
        return colours;
    }

    /** A band's values as brightnesses. */
    private byte[] levels(Channel band) {
        if (band.type() == Atom.CHAR && range.equals(new Range(0, LEVELS - 1))) {
            return (byte[]) band.values();
        }
        double[] values = values(band);
        byte[] levels = new byte[values.length];
        for (int n = 0; n < values.length; n++) {
            levels[n] = (byte) range.step(values[n], LEVELS);
        }
        return levels;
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
