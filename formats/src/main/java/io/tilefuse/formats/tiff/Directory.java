package io.tilefuse.formats.tiff;

import io.tilefuse.formats.Bytes;
import io.tilefuse.model.ErrorCode;
import io.tilefuse.model.RasqlException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;

/** The fields of a TIFF file's first image. Values stay in the file until they are asked for. */
final class Directory {
    private static final int LITTLE_ENDIAN_MARK = 0x4949;
    private static final int BIG_ENDIAN_MARK = 0x4d4d;
    private static final int CLASSIC = 42;
    private static final int BIG = 43;
    private static final int MOST_ENTRIES = 0xffff;

    private final Bytes file;
    private final ByteOrder order;

    /** The size of an offset and of a count: 4 bytes, or 8 in a BigTIFF. */
    private final int wordBytes;

    /** Where each tag's entry is. An entry holds the tag, a type, a count, and the values or their offset. */
    private final Map<Integer, Long> entries = new HashMap<>();

    /** A list of unsigned integers. */
    final class Field {
        private final Tag tag;
        private final int valueBytes;
        private final long count;
        private final long start;

        private Field(Tag tag, long entry) {
            this.tag = tag;
            this.valueBytes = switch ((int) unsigned(entry + 2, 2)) {
                case 1 -> 1;
                case 3 -> 2;
                case 4 -> 4;
                case 16 -> 8;
                default -> throw damaged("its " + tag + " is not an unsigned integer");
            };
            this.count = unsigned(entry + 4, wordBytes);
            long values = entry + 4 + wordBytes;
            this.start = count <= wordBytes / valueBytes ? values : unsigned(values, wordBytes);
        }

        long count() {
            return count;
        }

        long get(long index) {
            if (index >= count) {
                throw damaged("its " + tag + " has too few values");
            }
            return unsigned(start + index * valueBytes, valueBytes);
        }
    }

    Directory(Bytes file) {
        this.file = file;
        int mark = file.size() < 4 ? 0 : read(0, 2).getShort();
        this.order = mark == LITTLE_ENDIAN_MARK ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
        long version = mark == LITTLE_ENDIAN_MARK || mark == BIG_ENDIAN_MARK ? unsigned(2, 2) : 0;
        if (version != CLASSIC && version != BIG) {
            throw ErrorCode.CONVERSION_FAILED.error("the file does not start as a TIFF does");
        }
        this.wordBytes = version == BIG ? 8 : 4;
        long start = unsigned(wordBytes, wordBytes);
        int countBytes = version == BIG ? 8 : 2;
        long count = unsigned(start, countBytes);
        if (start == 0 || count > MOST_ENTRIES) {
            throw damaged("it has no directory");
        }
        int entryBytes = 4 + 2 * wordBytes;
        for (long n = 0, entry = start + countBytes; n < count; n++, entry += entryBytes) {
            if (entries.put((int) unsigned(entry, 2), entry) != null) {
                throw damaged("its directory has the tag " + unsigned(entry, 2) + " twice");
            }
        }
    }

    static RasqlException damaged(String cause) {
        return ErrorCode.CONVERSION_FAILED.error("the TIFF file is damaged: %s", cause);
    }

    static RasqlException notSupported(String feature) {
        return ErrorCode.NOT_SUPPORTED
                .error("a TIFF file with %s is not supported yet", feature)
                .advise("Convert it first, for instance with gdal_translate -co COMPRESS=DEFLATE.");
    }

    ByteOrder order() {
        return order;
    }

    boolean has(Tag tag) {
        return entries.containsKey(tag.number());
    }

    Field field(Tag tag) {
        Long entry = entries.get(tag.number());
        if (entry == null) {
            throw damaged("it has no " + tag);
        }
        return new Field(tag, entry);
    }

    long number(Tag tag, long otherwise) {
        return has(tag) ? field(tag).get(0) : otherwise;
    }

    /** A field that must be there and be a size. */
    int size(Tag tag) {
        long size = field(tag).get(0);
        if (size < 1 || size > Integer.MAX_VALUE) {
            throw damaged("its " + tag + " is " + size);
        }
        return (int) size;
    }

    private long unsigned(long position, int bytes) {
        ByteBuffer buffer = read(position, bytes).order(order);
        long value = switch (bytes) {
            case 1 -> Byte.toUnsignedLong(buffer.get());
            case 2 -> Short.toUnsignedLong(buffer.getShort());
            case 4 -> Integer.toUnsignedLong(buffer.getInt());
            default -> buffer.getLong();
        };
        if (value < 0) {
            throw damaged("it has a size or an offset above 2^63");
        }
        return value;
    }

    private ByteBuffer read(long position, int bytes) {
        if (position < 0 || position > file.size() - bytes) {
            throw damaged("it is cut off");
        }
        ByteBuffer buffer = ByteBuffer.allocate(bytes);
        file.read(position, buffer);
        return buffer.flip();
    }
}
