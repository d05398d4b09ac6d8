package io.tilefuse.formats.request;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.model.exchange.ColorMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Reads the option {@code colorMap}. */
public final class ColorMapOption {
    private ColorMapOption() {}

    public static ColorMap parse(Options colorMap) {
        if (!colorMap.has("type")) {
            throw colorMap.invalid("type", "values or intervals or ramp");
        }
        String kind = colorMap.choice("type", "values", "intervals", "ramp");
        Options table = colorMap.object("colorTable");
        Map<Double, ColorMap.Entry> entries = new TreeMap<>();
        int bands = 0;
        for (String key : table.keys()) {
            List<Integer> color = table.integers(key, 0, 255);
            if (bands != 0 && color.size() != bands) {
                throw table.invalid(key, "a colour of " + bands + " numbers like those before it");
            }
            bands = color.size();
            if (bands != 1 && bands != 3 && bands != 4) {
                throw table.invalid(key, "a colour of 1, 3 or 4 numbers");
            }
            // Adding zero makes -0 and 0 one key.
            double value = table.asNumber(key, key) + 0.0;
            if (!Double.isFinite(value) || entries.put(value, new ColorMap.Entry(value, color)) != null) {
                throw ErrorCode.CONVERSION_FAILED.error(
                        "the colour table's key '%.100s' is repeated or not finite", key);
            }
        }
        if (entries.isEmpty()) {
            throw colorMap.invalid("colorTable", "an object such as {\"0\": [0,0,255], \"10\": [255,0,0]}");
        }
        return new ColorMap(ColorMap.Kind.valueOf(kind.toUpperCase(Locale.ROOT)), List.copyOf(entries.values()));
    }
}
