package io.tilefuse.formats.text;

import com.fasterxml.jackson.core.JsonGenerator;
import io.tilefuse.api.type.Atom;
import io.tilefuse.model.axes.Attribute;
import java.io.IOException;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;

/** Attributes as JSON has them: one value by itself, and several as a list. */
public final class AttributeJson {
    private AttributeJson() {}

    /** Writes a member for each attribute into the open object. */
    public static void writeMembers(Map<String, Attribute> attributes, JsonGenerator json) throws IOException {
        for (Map.Entry<String, Attribute> entry : attributes.entrySet()) {
            json.writeFieldName(entry.getKey());
            List<?> items = items(entry.getValue());
            if (items.size() != 1) {
                json.writeStartArray();
            }
            for (Object item : items) {
                json.writeObject(item);
            }
            if (items.size() != 1) {
                json.writeEndArray();
            }
        }
    }

    /** The {@linkplain Atom bits} as the kind of number that a generator spells exactly. */
    public static Number number(Atom type, long bits) {
        return switch (type) {
            case FLOAT -> Float.valueOf((float) type.toDouble(bits));
            case DOUBLE -> Double.valueOf(type.toDouble(bits));
            case UINT64 -> new BigInteger(Long.toUnsignedString(bits));
            default -> Long.valueOf(bits);
        };
    }

    private static List<?> items(Attribute attribute) {
        return attribute instanceof Attribute.Values values
                ? values.bits().stream()
                        .map(bits -> number(values.type(), bits))
                        .toList()
                : ((Attribute.Texts) attribute).values();
    }
}
