package io.tilefuse.ogc.style;

import io.tilefuse.formats.request.ColorMapOption;
import io.tilefuse.formats.request.Options;
import io.tilefuse.model.exchange.ColorMap;
import io.tilefuse.ogc.ows.OwsException;
import io.tilefuse.ogc.ows.OwsParameters;
import io.tilefuse.ogc.xml.XmlInput;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Reads a style's colour table, which is a {@code ColorMap} as for {@code encode}, a palette of {@code GDAL}, or {@code SLD}. */
public final class ColourTables {
    private static final String DEFINITION = "colorTableDefinition";
    private static final int MOST_ENTRIES = 4096;

    private ColourTables() {}

    public static Optional<ColorMap> of(Style style) {
        if (style.table().isEmpty()) {
            return Optional.empty();
        }
        ColorMap map = switch (style.tableType().toUpperCase(Locale.ROOT)) {
            case "COLORMAP" -> ColorMapOption.parse(object(style.table(), "colorMap"));
            case "GDAL" -> palette(object(style.table(), "colorPalette"));
            case "SLD" -> sld(XmlInput.parse(style.table()));
            default -> throw OwsException.invalidValue("colorTableType", "must be ColorMap, GDAL or SLD");
        };
        if (map.entries().isEmpty() || map.entries().size() > MOST_ENTRIES) {
            throw OwsException.invalidValue(DEFINITION, "must have 1 to %,d colours", MOST_ENTRIES);
        }
        return Optional.of(map);
    }

    /** The table may stand alone, or under its name as in the options of {@code encode}. */
    private static Options object(String json, String name) {
        if (!json.stripLeading().startsWith("{")) {
            throw OwsException.invalidValue(DEFINITION, "must be a JSON object with a colorTable in it");
        }
        Options options = Options.of(json);
        return options.has(name) ? options.object(name) : options;
    }

    private static ColorMap palette(Options palette) {
        List<List<Integer>> colours = palette.integerLists("colorTable", 0, 255);
        if (colours.stream().anyMatch(colour -> colour.size() != 1 && colour.size() != 3 && colour.size() != 4)) {
            throw palette.invalid("colorTable", "a list of colours, each [r,g,b] or [r,g,b,a]");
        }
        return new ColorMap(
                ColorMap.Kind.VALUES,
                IntStream.range(0, colours.size())
                        .mapToObj(n -> new ColorMap.Entry(n, colours.get(n)))
                        .toList());
    }

    private static ColorMap sld(XmlInput document) {
        List<XmlInput> maps = document.everywhere("ColorMap");
        if (maps.size() != 1) {
            throw OwsException.invalidValue(DEFINITION, "must have one element ColorMap, not %d", maps.size());
        }
        List<ColorMap.Entry> entries = document.everywhere("ColorMapEntry").stream()
                .map(ColourTables::entry)
                .toList();
        if (IntStream.range(1, entries.size())
                .anyMatch(n -> entries.get(n - 1).key() >= entries.get(n).key())) {
            throw OwsException.invalidValue(DEFINITION, "must have each quantity above the one before");
        }
        return switch (maps.get(0).attribute("type").orElse("ramp")) {
            case "ramp" -> new ColorMap(ColorMap.Kind.RAMP, entries);
            case "values" -> new ColorMap(ColorMap.Kind.VALUES, entries);
            case "intervals" -> new ColorMap(ColorMap.Kind.INTERVALS, byLowerEnds(entries));
            default -> throw OwsException.invalidValue(DEFINITION, "must have the type ramp, values or intervals");
        };
    }

    /** In SLD an interval's quantity is its upper end, and what lies above the last has no colour. */
    private static List<ColorMap.Entry> byLowerEnds(List<ColorMap.Entry> entries) {
        List<ColorMap.Entry> moved = new ArrayList<>();
        double lower = -Double.MAX_VALUE;
        for (ColorMap.Entry entry : entries) {
            moved.add(new ColorMap.Entry(lower, entry.color()));
            lower = entry.key();
        }
        if (!entries.isEmpty() && lower < Double.MAX_VALUE) {
            moved.add(new ColorMap.Entry(lower, List.of(0, 0, 0, 0)));
        }
        return moved;
    }

    private static ColorMap.Entry entry(XmlInput entry) {
        String colour = entry.attribute("color").orElse("").strip();
        double opacity = number(entry.attribute("opacity").orElse("1"));
        if (!colour.matches("#\\p{XDigit}{6}") || opacity < 0 || opacity > 1) {
            throw OwsException.invalidValue(
                    DEFINITION, "must give each entry a color such as #ff8000, and any opacity from 0 to 1");
        }
        int rgb = HexFormat.fromHexDigits(colour, 1, colour.length());
        return new ColorMap.Entry(
                number(entry.attribute("quantity").orElse("")),
                List.of(rgb >> 16, (rgb >> 8) & 0xff, rgb & 0xff, (int) Math.round(opacity * 255)));
    }

    /** QGIS ends a table of intervals with {@code inf}. */
    private static double number(String text) {
        if (text.strip().equalsIgnoreCase("inf")) {
            return Double.MAX_VALUE;
        }
        return OwsParameters.number(text)
                .orElseThrow(() -> OwsException.invalidValue(DEFINITION, "has '%.40s' in place of a number", text));
    }
}
