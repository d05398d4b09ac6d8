package io.tilefuse.formats.tiff;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.formats.io.Bytes;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The fields of one image of a TIFF file. Values stay in the file until they are asked for. */
final class Directory {
    static final int LITTLE_ENDIAN_MARK = 0x4949;
    static final int CLASSIC = 42;
    static final int BIG = 43;

    private static final int BIG_ENDIAN_MARK = 0x4d4d;
    private static final int MOST_ENTRIES = 0xffff;
    private static final int MOST_VALUES = 1 << 24;

    private final Bytes file;
    private final ByteOrder order;

    /** The size of an offset and of a count: 4 bytes, or 8 in a BigTIFF. */
    private final int wordBytes;

    /** By tag, the rest of each entry: a type, a count, and the values or their offset. */
    private final Map<Integer, ByteBuffer> entries = new HashMap<>();

    private final long end;

    private Directory(Bytes file, ByteOrder order, int wordBytes, long link) {
        this.file = file;
        this.order = order;
        this.wordBytes = wordBytes;
        long start = unsigned(read(link, wordBytes), 0, wordBytes);
        int countBytes = wordBytes == 8 ? 8 : 2;
        long count = unsigned(read(start, countBytes), 0, countBytes);
        if (start == 0 || count > MOST_ENTRIES) {
            throw damaged("it has no directory");
        }
        int entryBytes = 4 + 2 * wordBytes;
        ByteBuffer table = read(start + countBytes, count * entryBytes);
        for (int at = 0; at < table.limit(); at += entryBytes) {
            int tag = table.getChar(at);
            if (entries.put(tag, table.slice(at + 2, entryBytes - 2).order(order)) != null) {
                throw damaged("its directory has the tag " + tag + " twice");
            }
        }
        this.end = start + countBytes + table.limit();
    }

    static Directory first(Bytes file) {
        ByteBuffer start = ByteBuffer.allocate(4);
        if (file.size() >= 4) {
            file.read(0, start);
        }
        int mark = start.getChar(0);
        start.order(mark == LITTLE_ENDIAN_MARK ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
        int version = mark == LITTLE_ENDIAN_MARK || mark == BIG_ENDIAN_MARK ? start.getChar(2) : 0;
        if (version != CLASSIC && version != BIG) {
            throw ErrorCode.CONVERSION_FAILED.error("the file does not start as a TIFF does");
        }
        int wordBytes = version == BIG ? 8 : 4;
        return new Directory(file, start.order(), wordBytes, wordBytes);
    }

    static RasqlException damaged(String cause) {
        return ErrorCode.CONVERSION_FAILED.error("the TIFF file is damaged: %s", cause);
    }

    static RasqlException notSupported(String feature) {
        return ErrorCode.NOT_SUPPORTED
                .error("a TIFF file with %s is not supported", feature)
                .advise("Convert it first, for instance with gdal_translate -co COMPRESS=DEFLATE.");
    }

    Optional<Directory> next() {
        return unsigned(read(end, wordBytes), 0, wordBytes) == 0
                ? Optional.empty()
                : Optional.of(new Directory(file, order, wordBytes, end));
    }

    ByteOrder order() {
        return order;
    }

    boolean has(Tag tag) {
        return entries.containsKey(tag.number());
    }

    /** A list of unsigned integers, which must be there and have at least one. */
    long[] numbers(Tag tag) {
        FieldType type = type(tag, FieldType.BYTE, FieldType.SHORT, FieldType.LONG, FieldType.LONG8);
        ByteBuffer values = values(tag, type);
        if (values.limit() == 0) {
            throw damaged("its " + tag + " has no value");
        }
        long[] numbers = new long[values.limit() / type.bytes];
        Arrays.setAll(numbers, n -> unsigned(values, n * type.bytes, type.bytes));
        return numbers;
    }

    long number(Tag tag, long otherwise) {
        return has(tag) ? numbers(tag)[0] : otherwise;
    }

    /** A field that must be there and be a size. */
    int size(Tag tag) {
        long size = numbers(tag)[0];
        if (size < 1 || size > Integer.MAX_VALUE) {
            throw damaged("its " + tag + " is " + size);
        }
        return (int) size;
    }

    /** Here and below, a field that is absent is empty. */
    double[] doubles(Tag tag) {
        ByteBuffer values = has(tag) ? values(tag, type(tag, FieldType.DOUBLE)) : ByteBuffer.allocate(0);
        double[] doubles = new double[values.limit() / Double.BYTES];
        values.asDoubleBuffer().get(doubles);
        return doubles;
    }

    byte[] bytes(Tag tag) {
        return has(tag)
                ? values(tag, type(tag, FieldType.BYTE, FieldType.ASCII, FieldType.UNDEFINED))
                        .array()
                : new byte[0];
    }

    String text(Tag tag) {
        return new String(bytes(tag), StandardCharsets.UTF_8).split("\0", 2)[0];
    }

    private ByteBuffer entry(Tag tag) {
        ByteBuffer entry = entries.get(tag.number());
        if (entry == null) {
            throw damaged("it has no " + tag);
        }
        return entry;
    }

    private FieldType type(Tag tag, FieldType... allowed) {
        int code = entry(tag).getChar(0);
        return Stream.of(allowed)
                .filter(type -> type.code == code)
                .findFirst()
                .orElseThrow(() -> damaged("its " + tag + " has the wrong type"));
    }

    private ByteBuffer values(Tag tag, FieldType type) {
        ByteBuffer entry = entry(tag);
        long count = unsigned(entry, 2, wordBytes);
        if (count > MOST_VALUES) {
            throw ErrorCode.LIMIT_EXCEEDED.error("a TIFF's %s may have %d values, not %d", tag, MOST_VALUES, count);
        }
        int length = (int) count * type.bytes;
        return length <= wordBytes
                ? ByteBuffer.allocate(length).order(order).put(0, entry, 2 + wordBytes, length)
                : read(unsigned(entry, 2 + wordBytes, wordBytes), length);
    }

    private static long unsigned(ByteBuffer buffer, int at, int bytes) {
        long value = switch (bytes) {
            case 1 -> Byte.toUnsignedLong(buffer.get(at));
            case 2 -> buffer.getChar(at);
            case 4 -> Integer.toUnsignedLong(buffer.getInt(at));
            default -> buffer.getLong(at);
        };
        if (value < 0) {
            throw damaged("it has a size or an offset above 2^63");
        }
        return value;
    }

    private ByteBuffer read(long position, long bytes) {
        if (position < 0 || position > file.size() - bytes) {
            throw damaged("it is cut off");
        }
        ByteBuffer buffer = ByteBuffer.allocate((int) bytes).order(order);
        file.read(position, buffer);
        return buffer.flip();
    }
}
