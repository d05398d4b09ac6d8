package io.tilefuse.api;

import io.tilefuse.model.ErrorCode;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.type.Atom;
import io.tilefuse.model.type.CellType;
import io.tilefuse.model.type.ComplexType;
import io.tilefuse.model.type.StructType;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads raw cells as Java values. */
final class CellValues {
    private static final int MOST_BYTES = Integer.MAX_VALUE - 8;

    /** In a scalar's text: a complex number, or any other value that is no struct. */
    private static final Pattern BAND = Pattern.compile("\\([^)]*\\)|[^{}, ]+");

    private CellValues() {}

    static CellType type(Element element) {
        return CellType.of(element.cellType().orElseThrow());
    }

    static ByteBuffer buffer(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    static byte[] room(Domain domain, CellType type) {
        if (domain.cells() > MOST_BYTES / type.bytes()) {
            throw ErrorCode.LIMIT_EXCEEDED
                    .error("%s %s is too large for a Java array", type, domain)
                    .advise("Stream its cells.");
        }
        return new byte[(int) domain.cells() * type.bytes()];
    }

    /** An array's raw cells. Their size is known, so they take their room once, and too many are refused unread. */
    static byte[] raw(Element array) throws IOException {
        byte[] room = room(Domain.parse(array.domain().orElseThrow()), type(array));
        ByteBuffer cells = buffer(room);
        array.writeTo(new OutputStream() {
            @Override
            public void write(int value) {
                cells.put((byte) value);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                cells.put(bytes, offset, length);
            }
        });
        return room;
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
        return next(type(element), buffer(element.cell().orElseThrow()), missing::next);
    }

    /** A scalar that is one number or a bool, or null if it is missing. */
    static @Nullable Number number(Element element) {
        if (element.kind() != Element.Kind.SCALAR || !(type(element) instanceof Atom)) {
            throw new IllegalStateException("this element is no single number, but a " + element.schema());
        }
        Object value = scalar(element);
        return value instanceof Boolean truth ? Integer.valueOf(truth ? 1 : 0) : (Number) value;
    }

    static Object next(CellType type, ByteBuffer cells) {
        return Objects.requireNonNull(next(type, cells, () -> false));
    }

    /** Reads one cell. The supplier is asked for each band in turn whether it is missing. */
    private static @Nullable Object next(CellType type, ByteBuffer cells, BooleanSupplier missing) {
        Map<String, @Nullable Object> parts = new LinkedHashMap<>();
        if (type instanceof StructType struct) {
            struct.fields().forEach(field -> parts.put(field.name(), next(field.type(), cells, missing)));
            return Collections.unmodifiableMap(parts);
        }
        Object value;
        if (type instanceof ComplexType complex) {
            parts.put("re", boxed(complex.part(), cells));
            parts.put("im", boxed(complex.part(), cells));
            value = Collections.unmodifiableMap(parts);
        } else {
            value = boxed((Atom) type, cells);
        }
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
}
