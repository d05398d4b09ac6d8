package io.tilefuse.formats.cells;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.tile.Channel;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * How stored numbers stand for real ones: {@code value = stored * scale + offset}.
 *
 * @param type of the values, {@code float} or {@code double}. Each of the two steps is rounded to it, as in NumPy
 */
public record Packing(double scale, double offset, Atom type) {
    /** As the attributes of a band whose cells stay packed. */
    Map<String, Attribute> attributes() {
        Map<String, Attribute> attributes = new LinkedHashMap<>();
        attributes.put(Band.SCALE, new Attribute.Values(type, List.of(type.fromDouble(scale))));
        attributes.put(Band.OFFSET, new Attribute.Values(type, List.of(type.fromDouble(offset))));
        return attributes;
    }

    Channel unpack(Channel stored) {
        Channel unpacked = Channel.allocate(type, stored.length());
        Atom from = stored.type();
        if (unpacked.values() instanceof float[] values) {
            for (int cell = 0; cell < values.length; cell++) {
                values[cell] = (float) ((float) (from.toDouble(stored.get(cell)) * scale) + offset);
            }
        } else if (unpacked.values() instanceof double[] values) {
            for (int cell = 0; cell < values.length; cell++) {
                values[cell] = from.toDouble(stored.get(cell)) * scale + offset;
            }
        }
        return unpacked;
    }
}
