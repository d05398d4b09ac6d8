package io.tilefuse.jdbc;

import io.tilefuse.api.Element;
import io.tilefuse.model.type.Atom;
import io.tilefuse.model.type.CellType;
import io.tilefuse.model.type.ComplexType;
import io.tilefuse.model.type.StructType;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.sql.Struct;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.ObjIntConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads raw cells as Java values. */
final class Cells {
    /** In a scalar's text: a complex number, or any other value that is no struct. */
    private static final Pattern BAND = Pattern.compile("\\([^)]*\\)|[^{}, ]+");

    private Cells() {}

    static CellType type(String text) {
        return CellType.parse(text)
                .orElseThrow(() -> new IllegalArgumentException(
                        "'" + text + "' is no cell type, such as float or (red char, green char, blue char)"));
    }

    static ByteBuffer buffer(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** A scalar's exact value, with null for what is missing. */
    static @Nullable Object scalar(Element element) {
        String text = element.text();
        if (text.equals("null")) {
            return null;
        }
        Iterator<Boolean> missing = BAND.matcher(text)
                .results()
                .map(band -> band.group().contains("null"))
                .iterator();
        return next(
                type(element.cellType().orElseThrow()), buffer(element.cell().orElseThrow()), missing::next);
    }

    /** Reads one cell. The supplier is asked for each band in turn whether it is missing. */
    static @Nullable Object next(CellType type, ByteBuffer cells, BooleanSupplier missing) {
        if (type instanceof StructType) {
            List<@Nullable Object> bands = new ArrayList<>();
            type.bands().forEach(band -> bands.add(next(band, cells, missing)));
            return new CellStruct(type, bands);
        }
        Object value = type instanceof ComplexType complex
                ? new CellStruct(type, List.of(boxed(complex.part(), cells), boxed(complex.part(), cells)))
                : boxed((Atom) type, cells);
        return missing.getAsBoolean() ? null : value;
    }

    private static Object boxed(Atom type, ByteBuffer cells) {
        long bits = bits(type, cells);
        return switch (type) {
            case BOOL -> Boolean.valueOf(bits != 0);
            case CHAR, OCTET, USHORT, SHORT, LONG -> Integer.valueOf((int) bits);
            case ULONG, INT64 -> Long.valueOf(bits);
            case UINT64 -> new BigDecimal(Long.toUnsignedString(bits));
            case FLOAT -> Float.valueOf((float) type.toDouble(bits));
            case DOUBLE -> Double.valueOf(type.toDouble(bits));
        };
    }

    /** Reads one number, as the {@linkplain Atom bits} of its value. */
    static long bits(Atom type, ByteBuffer cells) {
        return switch (type) {
            case BOOL, CHAR -> Byte.toUnsignedLong(cells.get());
            case OCTET -> cells.get();
            case USHORT -> Short.toUnsignedLong(cells.getShort());
            case SHORT -> cells.getShort();
            case ULONG -> Integer.toUnsignedLong(cells.getInt());
            case LONG -> cells.getInt();
            case UINT64, INT64, DOUBLE -> cells.getLong();
            case FLOAT -> Double.doubleToRawLongBits(cells.getFloat());
        };
    }

    /** All cells, in a Java array of the narrowest type that holds them. Those of {@code uint64} wrap around. */
    static Object all(CellType type, ByteBuffer cells) {
        int count = cells.remaining() / type.bytes();
        if (!(type instanceof Atom atom)) {
            return Stream.generate(() -> next(type, cells, () -> false))
                    .limit(count)
                    .toArray(Struct[]::new);
        }
        return switch (atom) {
            case BOOL -> filled(new boolean[count], count, (into, n) -> into[n] = bits(atom, cells) != 0);
            case OCTET -> filled(new byte[count], count, (into, n) -> into[n] = cells.get());
            case CHAR, SHORT -> filled(new short[count], count, (into, n) -> into[n] = (short) bits(atom, cells));
            case USHORT, LONG -> filled(new int[count], count, (into, n) -> into[n] = (int) bits(atom, cells));
            case ULONG, INT64, UINT64 -> filled(new long[count], count, (into, n) -> into[n] = bits(atom, cells));
            case FLOAT -> filled(new float[count], count, (into, n) -> into[n] = cells.getFloat());
            case DOUBLE -> filled(new double[count], count, (into, n) -> into[n] = cells.getDouble());
        };
    }

    static <A> A filled(A array, int count, ObjIntConsumer<A> setter) {
        for (int n = 0; n < count; n++) {
            setter.accept(array, n);
        }
        return array;
    }
}
