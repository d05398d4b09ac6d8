package io.tilefuse.formats.geo;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.formats.compression.Unpacking;
import io.tilefuse.geometry.feature.Figure;
import io.tilefuse.model.StopSignal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The {@code .shp} and {@code .shx} of a Shapefile, by ESRI's technical description of 1998. */
final class ShapeRecords {
    static final int FILE_CODE = 9994;

    private static final int HEADER_BYTES = 100;
    private static final int RECORD_HEADER_BYTES = 8;
    private static final int BOX_BYTES = 32;

    private ShapeRecords() {}

    /**
     * The figures of each record.
     *
     * @param index counts where there is one, since a program that edits a layer leaves old records in the file
     */
    static List<List<Figure>> read(ByteBuffer file, Optional<ByteBuffer> index) {
        int end = statedLength(file);
        ByteBuffer list = index.orElse(file);
        List<List<Figure>> records = new ArrayList<>();
        long taken = 0;
        for (int at = HEADER_BYTES, last = statedLength(list); at < last; ) {
            StopSignal.check();
            LayerLimits.requireValues(records.size() + 1L);
            int start = index.isPresent() ? bytes(list.getInt(at)) : at;
            int length = bytes(file.getInt(start + 4));
            taken += length;
            if (start < HEADER_BYTES || taken > end) {
                throw Unpacking.damaged("its records overlap");
            }
            records.add(figures(file.slice(start + RECORD_HEADER_BYTES, length).order(ByteOrder.LITTLE_ENDIAN)));
            at += RECORD_HEADER_BYTES + (index.isPresent() ? 0 : length);
        }
        return records;
    }

    private static int statedLength(ByteBuffer file) {
        int length = bytes(file.getInt(24));
        if (file.getInt(0) != FILE_CODE || length < HEADER_BYTES || length > file.limit()) {
            throw Unpacking.damaged("the header of the .shp or the .shx does not fit its file");
        }
        return length;
    }

    /** Places and lengths count words of 16 bits. */
    private static int bytes(int words) {
        return (int) Math.min(2 * Integer.toUnsignedLong(words), Integer.MAX_VALUE);
    }

    /** Heights and measures, which the types above 10 have, follow all the vertices and are not read. */
    private static List<Figure> figures(ByteBuffer record) {
        int type = record.getInt();
        return switch (type) {
            case 0 -> List.of();
            case 1, 11, 21 -> List.of(point(record));
            case 8, 18, 28 -> {
                int count = PackedVertices.fitting(afterBox(record), record.getInt(), 2 * Double.BYTES);
                yield IntStream.range(0, count).mapToObj(n -> point(record)).toList();
            }
            case 3, 13, 23 ->
                parts(afterBox(record)).stream()
                        .map(line -> new Figure(false, List.of(line)))
                        .toList();
            case 5, 15, 25 -> NestedRings.polygons(parts(afterBox(record)));
            default ->
                throw ErrorCode.NOT_SUPPORTED.error(
                        "shapes of type %d%s are not read", type, type == 31 ? ", MultiPatch," : "");
        };
    }

    private static ByteBuffer afterBox(ByteBuffer record) {
        return record.position(record.position() + PackedVertices.fitting(record, BOX_BYTES, 1));
    }

    private static Figure point(ByteBuffer record) {
        return new Figure(false, List.of(PackedVertices.take(record, 1, 2)));
    }

    private static List<double[]> parts(ByteBuffer record) {
        int count = PackedVertices.fitting(record, record.getInt(), Integer.BYTES);
        int[] starts = new int[count + 1];
        starts[count] = record.getInt();
        for (int n = 0; n < count; n++) {
            starts[n] = record.getInt();
        }
        if (starts[0] != 0) {
            throw Unpacking.damaged("a shape has vertices that belong to no part");
        }
        return IntStream.range(0, count)
                .mapToObj(n -> PackedVertices.take(record, starts[n + 1] - starts[n], 2))
                .filter(path -> path.length > 0)
                .toList();
    }
}
