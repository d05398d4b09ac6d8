package io.tilefuse.api;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.ComplexType;
import io.tilefuse.api.type.StructType;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads raw cells as Java values. */
final class CellValues {
    private static final int MOST_BYTES = Integer.MAX_VALUE - 8;

    /** In a scalar's text: a complex number, or any other value that is no struct. */
    private static final Pattern BAND = Pattern.compile("\\([^)]*\\)|[^{}, ]+");

    private static final Pattern WHOLE = Pattern.compile("-?\\d+");

    private CellValues() {}

    static CellType type(Element element) {
        return CellType.of(element.cellType().orElseThrow());
    }

    static boolean isRowOfCharacters(Element array) {
        return type(array) == Atom.CHAR
                && DomainBounds.parse(array.domain().orElseThrow()).dimension() == 1;
    }

    static ByteBuffer buffer(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    static byte[] room(DomainBounds domain, CellType type) {
        if (domain.cells() > MOST_BYTES / type.bytes()) {
            throw ErrorCode.LIMIT_EXCEEDED
                    .error("%s %s is too large for a Java array", type, domain)
                    .advise("Stream its cells.");
        }
        return new byte[(int) domain.cells() * type.bytes()];
    }

    /** An array's raw cells. Their size is known, so they take their room once, and too many are refused unread. */
    static byte[] raw(Element array) throws IOException {
        byte[] room = room(DomainBounds.parse(array.domain().orElseThrow()), type(array));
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
        Iterator<String> bands = bands(text).iterator();
        return next(
                type(element),
                buffer(element.cell().orElseThrow()),
                bits -> bands.next().contains("null"));
    }

    /** A scalar's text, band by band. */
    static List<String> bands(String scalar) {
        return BAND.matcher(scalar).results().map(MatchResult::group).toList();
    }

    /** A scalar that is one number or a bool, or null if it is missing. */
    static @Nullable Number number(Element element) {
        if (element.kind() != Element.Kind.SCALAR || !(type(element) instanceof Atom)) {
            throw new IllegalStateException("this element is no single number, but a " + element.schema());
        }
        Object value = scalar(element);
        return value instanceof Boolean truth ? Integer.valueOf(truth ? 1 : 0) : (Number) value;
    }

    /** For each band, the test of whether its first number is the mark of a missing cell. That of floats is NaN. */
    static List<LongPredicate> marks(CellType type, Optional<String> nodata) {
        if (nodata.isEmpty()) {
            return Collections.nCopies(type.bands().size(), bits -> false);
        }
        Iterator<String> spelled = bands(nodata.get()).iterator();
        return type.bands().stream()
                .map(band -> mark(band.channels().get(0), spelled.next()))
                .toList();
    }

    private static LongPredicate mark(Atom type, String spelled) {
        Matcher digits = WHOLE.matcher(spelled);
        if (!digits.find()) {
            return bits -> Double.isNaN(type.toDouble(bits));
        }
        long mark = new BigInteger(digits.group()).longValue();
        return bits -> bits == mark;
    }

    /** Reads one cell. The test is given the first number of each band in turn, and says whether that band is missing. */
    static @Nullable Object next(CellType type, ByteBuffer cells, LongPredicate missing) {
        Map<String, @Nullable Object> parts = new LinkedHashMap<>();
        if (type instanceof StructType struct) {
            struct.fields().forEach(field -> parts.put(field.name(), next(field.type(), cells, missing)));
            return Collections.unmodifiableMap(parts);
        }
        Atom atom = type.channels().get(0);
        long first = bits(atom, cells);
        Object value = boxed(atom, first);
        if (type instanceof ComplexType) {
            parts.put("re", value);
            parts.put("im", boxed(atom, bits(atom, cells)));
            value = Collections.unmodifiableMap(parts);
        }
        return missing.test(first) ? null : value;
    }

    private static Object boxed(Atom type, long bits) {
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
