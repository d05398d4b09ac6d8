package io.tilefuse.jdbc;

import io.tilefuse.api.Cells;
import io.tilefuse.api.Element;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.StructType;
import java.nio.ByteBuffer;
import java.sql.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Gives the values of {@link Element#value} and {@link Cells} the classes that JDBC expects. */
final class JdbcValues {
    private JdbcValues() {}

    static @Nullable Object scalar(Element element) {
        return cell(CellType.of(element.cellType().orElseThrow()), element.value());
    }

    private static @Nullable Object cell(CellType type, @Nullable Object value) {
        if (!(value instanceof Map<?, ?> parts)) {
            return value;
        }
        List<@Nullable Object> values = new ArrayList<>(parts.values());
        if (type instanceof StructType) {
            for (int band = 0; band < values.size(); band++) {
                values.set(band, cell(type.bands().get(band), values.get(band)));
            }
        }
        return new CellStruct(type, values);
    }

    /** All cells, in a Java array of the narrowest type that holds them. Those of {@code uint64} wrap around. */
    static Object all(CellType type, Cells cells) {
        ByteBuffer raw = cells.buffer();
        int count = raw.remaining() / type.bytes();
        if (!(type instanceof Atom atom)) {
            return filled(new Struct[count], count, (into, n) -> into[n] = (Struct) cell(type, cells.at(n)));
        }
        return switch (atom) {
            case BOOL -> filled(new boolean[count], count, (into, n) -> into[n] = raw.get() != 0);
            case OCTET -> filled(new byte[count], count, (into, n) -> into[n] = raw.get());
            case CHAR -> filled(new short[count], count, (into, n) -> into[n] = (short) Byte.toUnsignedInt(raw.get()));
            case SHORT -> filled(new short[count], count, (into, n) -> into[n] = raw.getShort());
            case USHORT -> filled(new int[count], count, (into, n) -> into[n] = Short.toUnsignedInt(raw.getShort()));
            case LONG -> filled(new int[count], count, (into, n) -> into[n] = raw.getInt());
            case ULONG, INT64, UINT64 -> cells.toLongs();
            case FLOAT -> cells.toFloats();
            case DOUBLE -> cells.toDoubles();
        };
    }

    private static <A> A filled(A array, int count, ObjIntConsumer<A> setter) {
        for (int n = 0; n < count; n++) {
            setter.accept(array, n);
        }
        return array;
    }
}
