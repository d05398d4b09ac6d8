package io.tilefuse.formats.picture;

import io.tilefuse.model.exchange.ColorMap;
import io.tilefuse.model.tile.Tile;
import java.util.Arrays;
import java.util.List;

/** Colours one band of a map as the option {@code colorMap} does a file's. A value that has no colour is transparent. */
public final class ColourTable {
    private final ColorMap.Kind kind;
    private final double[] keys;
    private final int[] colours;

    public ColourTable(ColorMap map) {
        this.kind = map.kind();
        this.keys = map.entries().stream().mapToDouble(ColorMap.Entry::key).toArray();
        this.colours =
                map.entries().stream().mapToInt(entry -> packed(entry.color())).toArray();
    }

    private static int packed(List<Integer> colour) {
        boolean grey = colour.size() == 1;
        return colour.get(0) << 24
                | colour.get(grey ? 0 : 1) << 16
                | colour.get(grey ? 0 : 2) << 8
                | (colour.size() > Palette.ALPHA ? colour.get(Palette.ALPHA) : 0xff);
    }

    /** A pixel for each cell, as 0xRRGGBBAA. */
    public int[] paint(Tile cells) {
        double[] values = Painter.values(cells.channel(0));
        int[] pixels = new int[values.length];
        for (int n = 0; n < values.length; n++) {
            pixels[n] = Double.isNaN(values[n]) ? 0 : colourOf(values[n] + 0.0);
        }
        return pixels;
    }

    private int colourOf(double value) {
        int found = Arrays.binarySearch(keys, value);
        if (found >= 0 || kind == ColorMap.Kind.VALUES) {
            return found >= 0 ? colours[found] : 0;
        }
        int below = -found - 2;
        if (kind == ColorMap.Kind.INTERVALS || below < 0 || below == keys.length - 1) {
            return colours[Math.max(0, below)];
        }
        int colour = 0;
        for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
            int from = (colours[below] >> shift) & 0xff;
            int to = (colours[below + 1] >> shift) & 0xff;
            colour |= (int) (from + (to - from) * (value - keys[below]) / (keys[below + 1] - keys[below])) << shift;
        }
        return colour;
    }
}
