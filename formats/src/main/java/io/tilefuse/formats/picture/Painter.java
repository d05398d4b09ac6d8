package io.tilefuse.formats.picture;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.util.Arrays;
import java.util.List;

/** Colours the cells of a map tile or of a picture. One band goes through the palette. Two to four are what they would be in a PNG. */
public record Painter(ColourRamp palette, ColourRange range) {
    private static final int LEVELS = 256;
    private static final int OPAQUE = 0xff;

    public static boolean canPaint(CellType type) {
        return type.bands().size() <= 4 && type.bands().stream().allMatch(Atom.class::isInstance);
    }

    /** A pixel for each cell, as 0xRRGGBBAA. It is transparent where a band is missing. */
    public int[] paint(Tile cells) {
        return cells.channels().size() == 1 ? shaded(cells.channel(0)) : mixed(cells.channels());
    }

    /** The colours of the equal steps through the range, for one band of a type. */
    public int[] shades(Atom band) {
        // Each char keeps a shade of its own, so that a grey picture is drawn as it is.
        int[] shades = new int[band == Atom.CHAR ? LEVELS : ColourRamp.SHADES];
        Arrays.setAll(shades, n -> palette.at(n / (shades.length - 1.0)));
        return shades;
    }

    private int[] shaded(Channel band) {
        int[] shades = shades(band.type());
        double[] values = values(band);
        int[] colours = new int[values.length];
        for (int n = 0; n < values.length; n++) {
            colours[n] = Double.isNaN(values[n]) ? 0 : shades[range.step(values[n], shades.length)];
        }
        return colours;
    }

    private int[] mixed(List<Channel> channels) {
        List<byte[]> levels = channels.stream().map(this::levels).toList();
        boolean grey = levels.size() == 2;
        byte[] red = levels.get(0);
        byte[] green = levels.get(grey ? 0 : 1);
        byte[] blue = levels.get(grey ? 0 : 2);
        byte[] alpha = levels.get(levels.size() - 1);
        int leastAlpha = levels.size() == 3 ? OPAQUE : 0;
        int[] colours = new int[red.length];
        for (int n = 0; n < colours.length; n++) {
            colours[n] =
                    red[n] << 24 | (green[n] & 0xff) << 16 | (blue[n] & 0xff) << 8 | (alpha[n] & 0xff) | leastAlpha;
        }
        byte[] applied = null; // Bands mostly have the same holes, or none.
        for (Channel band : channels) {
            byte[] present = band.present();
            if (present != null && !Arrays.equals(present, applied)) {
                clearHoles(colours, present);
                applied = present;
            }
        }
        return colours;
    }

    private static void clearHoles(int[] colours, byte[] present) {
        for (int n = 0; n < colours.length; n++) {
            colours[n] &= -present[n];
        }
    }

    /** A band's values as brightnesses. */
    private byte[] levels(Channel band) {
        if (band.type() == Atom.CHAR && range.equals(new ColourRange(0, LEVELS - 1))) {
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
