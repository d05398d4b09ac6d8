package io.tilefuse.formats.picture;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.CellType;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Colours at equal distances, between which others are blended. Each is 0xRRGGBBAA. */
public record ColourRamp(List<Integer> stops) {
    /** So many shades, and transparency, fit a PNG's palette. */
    static final int SHADES = 255;

    /** Viridis and magma are by Nathaniel Smith and Stéfan van der Walt, and the last two from Cynthia Brewer. */
    public static final SortedMap<String, String> NAMED = Collections.unmodifiableSortedMap(new TreeMap<>(Map.of(
            "grey", "000000,ffffff",
            "viridis", "440154,472d7b,3b528b,2c728e,21918c,28ae80,5ec962,addc30,fde725",
            "magma", "000004,1c1044,4f127b,812581,b5367a,e55064,fb8761,fec287,fcfdbf",
            "terrain", "2b4a8f,3f9bd0,4fae6b,e8e49a,9a7654,ffffff",
            "blue-red", "2166ac,67a9cf,d1e5f0,f7f7f7,fddbc7,ef8a62,b2182b",
            "brown-green", "8c510a,d8b365,f6e8c3,f5f5f5,c7eae5,5ab4ac,01665e")));

    /** The ramps that run both ways from a pale middle, which stands for 0. */
    public static final List<String> DIVERGING = List.of("blue-red", "brown-green");

    public boolean isDiverging() {
        return DIVERGING.stream().map(ColourRamp::parse).anyMatch(this::equals);
    }

    /** The name of the ramp that cells get if none is asked for. */
    public static String usualFor(CellType type) {
        return ColourRange.natural(type).isPresent() ? "grey" : "viridis";
    }

    /** Reads a name, or a list of colours in hexadecimal. */
    public static ColourRamp parse(String text) {
        String name = text.strip().toLowerCase(Locale.ROOT).replace("gray", "grey");
        List<String> colours =
                List.of(NAMED.getOrDefault(name, name).replace("#", "").split(" *, *", -1));
        if (colours.size() < 2
                || colours.size() > SHADES + 1
                || !colours.stream().allMatch(colour -> colour.matches("\\p{XDigit}{6}(\\p{XDigit}{2})?"))) {
            throw ErrorCode.BAD_OPERAND
                    .error("there is no colour map %.100s", text)
                    .advise("Name one of " + String.join(", ", NAMED.keySet())
                            + ", or list 2 to 256 colours, as in 0000ff,ffffff,ff000080.");
        }
        return new ColourRamp(colours.stream()
                .map(colour -> HexFormat.fromHexDigits(colour + "ff", 0, 8))
                .toList());
    }

    /** The colour at a place from 0 to 1. */
    int at(double place) {
        double scaled = place * (stops.size() - 1);
        int below = Math.min((int) scaled, stops.size() - 2);
        int colour = 0;
        for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
            int from = (stops.get(below) >> shift) & 0xff;
            int to = (stops.get(below + 1) >> shift) & 0xff;
            colour |= (int) Math.round(from + (scaled - below) * (to - from)) << shift;
        }
        return colour;
    }
}
