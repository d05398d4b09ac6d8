package io.tilefuse.formats.geo;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.formats.compression.Unpacking;
import io.tilefuse.geometry.feature.Figure;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A GeoPackage's geometry: a header, and ISO's well-known binary. The reader of JTS would nest without a limit, and
 * refuses the types of curves. Land registers declare those for all their shapes, also where every edge is straight.
 */
final class GeometryBlob {
    private static final int MOST_NESTING = 32;
    private static final int SIGNATURE = ('G' << 8) | 'P';
    private static final int HEADER_BYTES = 8;
    private static final int EMPTY = 0x10;
    private static final int EXTENDED = 0x20;
    private static final int[] ENVELOPE_BYTES = {0, 32, 48, 48, 64};

    private GeometryBlob() {}

    static List<Figure> figures(byte[] blob) {
        ByteBuffer bytes = ByteBuffer.wrap(blob);
        try {
            int flags = bytes.get(3);
            if (bytes.getShort(0) != SIGNATURE || (flags & EXTENDED) != 0) {
                throw Unpacking.damaged("a geometry is not in GeoPackage's encoding");
            }
            int start = HEADER_BYTES + ENVELOPE_BYTES[(flags >> 1) & 7];
            return (flags & EMPTY) != 0 ? List.of() : figures(bytes.slice(start, blob.length - start), 0);
        } catch (BufferUnderflowException | IndexOutOfBoundsException e) {
            throw Unpacking.damaged("a geometry runs past its end");
        }
    }

    private static List<Figure> figures(ByteBuffer wkb, int depth) {
        if (depth > MOST_NESTING) {
            throw ErrorCode.LIMIT_EXCEEDED.error("a geometry may nest at most %d deep", MOST_NESTING);
        }
        wkb.order(wkb.get() == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        int code = wkb.getInt();
        // A height adds 1000 to the code, and a measure 2000.
        int numbers = 2 + Integer.bitCount(code / 1000);
        return switch (code >= 0 && code < 4000 ? code % 1000 : 0) {
            case 1 -> List.of(new Figure(false, List.of(PackedVertices.take(wkb, 1, numbers))));
            case 2 -> List.of(new Figure(false, List.of(PackedVertices.take(wkb, wkb.getInt(), numbers))));
            case 3, 17 ->
                List.of(new Figure(
                        true,
                        IntStream.range(0, count(wkb))
                                .mapToObj(n -> PackedVertices.take(wkb, wkb.getInt(), numbers))
                                .toList()));
            case 4, 5, 6, 7, 11, 12, 15, 16 -> members(wkb, depth);
            case 9 -> {
                DoubleStream joined = memberPaths(wkb, depth).stream().flatMapToDouble(DoubleStream::of);
                yield List.of(new Figure(false, List.of(joined.toArray())));
            }
            case 10 -> List.of(new Figure(true, memberPaths(wkb, depth)));
            case 8 ->
                throw ErrorCode.NOT_SUPPORTED
                        .error("a geometry has circular arcs")
                        .advise("Make them straight edges, with ogr2ogr -nlt CONVERT_TO_LINEAR.");
            default -> throw Unpacking.damaged("no geometry has the type " + code);
        };
    }

    private static List<Figure> members(ByteBuffer wkb, int depth) {
        List<Figure> all = new ArrayList<>();
        for (int left = count(wkb); left > 0; left--) {
            all.addAll(figures(wkb, depth + 1));
        }
        return all;
    }

    private static List<double[]> memberPaths(ByteBuffer wkb, int depth) {
        return members(wkb, depth).stream()
                .flatMap(line -> line.paths().stream())
                .toList();
    }

    private static int count(ByteBuffer wkb) {
        return PackedVertices.fitting(wkb, wkb.getInt(), Integer.BYTES);
    }
}
