package io.tilefuse.formats.tiff;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;

/** Collects fields, and writes the start of a little-endian TIFF whose blocks follow it without gaps. */
final class DirectoryWriter {
    private static final long MOST_CLASSIC_BYTES = 0xffffffffL;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Field(FieldType type, byte[] values) {}

    private final Map<Tag, Field> fields = new EnumMap<>(Tag.class);

    /** Here and below, a field with no values is left out. */
    DirectoryWriter put(Tag tag, FieldType type, long... values) {
        ByteBuffer bytes = ByteBuffer.allocate(values.length * type.bytes);
        Arrays.stream(values).forEach(value -> putNumber(bytes, type.bytes, value));
        return put(tag, new Field(type, bytes.array()));
    }

    DirectoryWriter putDoubles(Tag tag, double... values) {
        return put(
                tag,
                FieldType.DOUBLE,
                Arrays.stream(values).mapToLong(Double::doubleToLongBits).toArray());
    }

    DirectoryWriter putText(Tag tag, String text) {
        return text.isEmpty()
                ? this
                : put(tag, new Field(FieldType.ASCII, (text + "\0").getBytes(StandardCharsets.UTF_8)));
    }

    private DirectoryWriter put(Tag tag, Field field) {
        if (field.values.length > 0) {
            fields.put(tag, field);
        }
        return this;
    }

    /** Writes all that comes before blocks of these sizes: as a BigTIFF if that is asked for or needed. */
    void write(long[] sizes, boolean big, OutputStream out) throws IOException {
        boolean tiled = fields.containsKey(Tag.TILE_WIDTH);
        Tag offsetsTag = tiled ? Tag.TILE_OFFSETS : Tag.STRIP_OFFSETS;
        FieldType word = big ? FieldType.LONG8 : FieldType.LONG;
        put(tiled ? Tag.TILE_BYTE_COUNTS : Tag.STRIP_BYTE_COUNTS, word, sizes);
        // The offsets depend on the header's length, which depends only on their number.
        long[] offsets = new long[sizes.length];
        long end = put(offsetsTag, word, offsets).header(word.bytes).length;
        for (int block = 0; block < sizes.length; block++) {
            offsets[block] = end;
            end += sizes[block];
        }
        if (end > MOST_CLASSIC_BYTES && !big) {
            write(sizes, true, out);
        } else {
            out.write(put(offsetsTag, word, offsets).header(word.bytes));
        }
    }

    private byte[] header(int word) {
        boolean big = word == Long.BYTES;
        int countBytes = big ? Long.BYTES : Short.BYTES;
        ByteBuffer table = ByteBuffer.allocate(3 * word + countBytes + fields.size() * (4 + 2 * word));
        table.order(ByteOrder.LITTLE_ENDIAN);
        table.putShort((short) Directory.LITTLE_ENDIAN_MARK)
                .putShort((short) (big ? Directory.BIG : Directory.CLASSIC));
        if (big) {
            table.putInt(word);
        }
        putNumber(table, word, 2L * word);
        putNumber(table, countBytes, fields.size());
        ByteArrayOutputStream values = new ByteArrayOutputStream();
        fields.forEach((tag, field) -> {
            table.putShort((short) tag.number()).putShort((short) field.type.code);
            putNumber(table, word, field.values.length / field.type.bytes);
            if (field.values.length <= word) {
                table.put(Arrays.copyOf(field.values, word));
            } else {
                putNumber(table, word, (long) table.capacity() + values.size());
                // Values start at even offsets.
                values.writeBytes(Arrays.copyOf(field.values, field.values.length + field.values.length % 2));
            }
        });
        return ByteBuffer.allocate(table.capacity() + values.size())
                .put(table.array())
                .put(values.toByteArray())
                .array();
    }

    private static void putNumber(ByteBuffer into, int bytes, long value) {
        for (int place = 0; place < bytes; place++) {
            into.put((byte) (value >>> (8 * place)));
        }
    }
}
