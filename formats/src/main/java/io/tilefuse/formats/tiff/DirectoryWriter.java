package io.tilefuse.formats.tiff;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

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

    /** A directory for a smaller copy of this one's image. It says what the pixels are, but not where they lie. */
    DirectoryWriter ofOverview() {
        DirectoryWriter overview = new DirectoryWriter().put(Tag.NEW_SUBFILE_TYPE, FieldType.LONG, 1);
        fields.forEach((tag, field) -> {
            if (tag.number() <= Tag.SAMPLE_FORMAT.number() || tag == Tag.GDAL_NODATA) {
                overview.put(tag, field);
            }
        });
        return overview;
    }

    /**
     * Writes all that comes before the blocks: as a BigTIFF if that is asked for or needed.
     *
     * @param sizes of each directory's blocks. Those of the last directory come first in the file
     */
    static void write(List<DirectoryWriter> directories, List<long[]> sizes, boolean big, OutputStream out)
            throws IOException {
        FieldType word = big ? FieldType.LONG8 : FieldType.LONG;
        // The offsets depend on the header's length, which depends only on their number.
        IntStream.range(0, sizes.size()).forEach(n -> directories.get(n).place(sizes.get(n), word, 0));
        long end = header(directories, word.bytes).length;
        for (int n = sizes.size() - 1; n >= 0; n--) {
            end = directories.get(n).place(sizes.get(n), word, end);
        }
        if (end > MOST_CLASSIC_BYTES && !big) {
            write(directories, sizes, true, out);
        } else {
            out.write(header(directories, word.bytes));
        }
    }

    /** Notes that the blocks follow each other from an offset on, and says where they end. */
    private long place(long[] sizes, FieldType word, long start) {
        long[] offsets = new long[sizes.length];
        long end = start;
        for (int block = 0; block < sizes.length; block++) {
            offsets[block] = end;
            end += sizes[block];
        }
        boolean tiled = fields.containsKey(Tag.TILE_WIDTH);
        put(tiled ? Tag.TILE_BYTE_COUNTS : Tag.STRIP_BYTE_COUNTS, word, sizes);
        put(tiled ? Tag.TILE_OFFSETS : Tag.STRIP_OFFSETS, word, offsets);
        return end;
    }

    private static byte[] header(List<DirectoryWriter> directories, int word) {
        boolean big = word == Long.BYTES;
        ByteBuffer start = ByteBuffer.allocate(2 * word).order(ByteOrder.LITTLE_ENDIAN);
        start.putShort((short) Directory.LITTLE_ENDIAN_MARK)
                .putShort((short) (big ? Directory.BIG : Directory.CLASSIC));
        if (big) {
            start.putInt(word);
        }
        putNumber(start, word, 2L * word);
        ByteArrayOutputStream header = new ByteArrayOutputStream();
        header.writeBytes(start.array());
        for (int n = 0; n < directories.size(); n++) {
            directories.get(n).appendTo(header, word, n == directories.size() - 1);
        }
        return header.toByteArray();
    }

    private void appendTo(ByteArrayOutputStream header, int word, boolean isLast) {
        int countBytes = word == Long.BYTES ? Long.BYTES : Short.BYTES;
        ByteBuffer table = ByteBuffer.allocate(word + countBytes + fields.size() * (4 + 2 * word));
        table.order(ByteOrder.LITTLE_ENDIAN);
        putNumber(table, countBytes, fields.size());
        long valuesStart = (long) header.size() + table.capacity();
        ByteArrayOutputStream values = new ByteArrayOutputStream();
        fields.forEach((tag, field) -> {
            table.putShort((short) tag.number()).putShort((short) field.type.code);
            putNumber(table, word, field.values.length / field.type.bytes);
            if (field.values.length <= word) {
                table.put(Arrays.copyOf(field.values, word));
            } else {
                putNumber(table, word, valuesStart + values.size());
                // Values start at even offsets.
                values.writeBytes(Arrays.copyOf(field.values, field.values.length + field.values.length % 2));
            }
        });
        putNumber(table, word, isLast ? 0 : valuesStart + values.size());
        header.writeBytes(table.array());
        header.writeBytes(values.toByteArray());
    }

    private static void putNumber(ByteBuffer into, int bytes, long value) {
        for (int place = 0; place < bytes; place++) {
            into.put((byte) (value >>> (8 * place)));
        }
    }
}
