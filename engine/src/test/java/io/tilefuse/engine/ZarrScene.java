package io.tilefuse.engine;

import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.axes.RegularNumbers;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A map of 16-bit integers as a Zarr store, in which 0 is missing.
 *
 * @param cells row by row
 * @param attributes more of the variable's, as JSON members in single quotes that each begin with a comma
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record ZarrScene(int[][] cells, Numbers y, Numbers x, int epsg, Domain chunk, String attributes) {
    static final int UTM = 32618;
    static final int DEGREES = 4326;

    /** Cells of 30 m, so many south and east of one corner. */
    static ZarrScene at(double row, double column, int[]... cells) {
        return of(UTM, 500_000 + 30 * column, 4_500_000 - 30 * row, 30, cells);
    }

    static ZarrScene of(int epsg, double west, double north, double step, int[]... cells) {
        return new ZarrScene(
                cells,
                new RegularNumbers(north - step / 2, -step, cells.length),
                new RegularNumbers(west + step / 2, step, cells[0].length),
                epsg,
                Domain.ofExtents(cells.length, cells[0].length),
                "");
    }

    static int[] row(int... cells) {
        return cells;
    }

    static int[][] filled(int rows, int columns, IntBinaryOperator cell) {
        return IntStream.range(0, rows)
                .mapToObj(row -> IntStream.range(0, columns)
                        .map(column -> cell.applyAsInt(row, column))
                        .toArray())
                .toArray(int[][]::new);
    }

    ZarrScene inChunks(long rows, long columns) {
        return new ZarrScene(cells, y, x, epsg, Domain.ofExtents(rows, columns), attributes);
    }

    ZarrScene with(String members) {
        return new ZarrScene(cells, y, x, epsg, chunk, members);
    }

    /** The same map, stored from the south or from the east. */
    ZarrScene reversed(boolean rows, boolean columns) {
        int height = cells.length;
        int width = cells[0].length;
        return new ZarrScene(
                filled(
                        height,
                        width,
                        (row, column) -> cells[rows ? height - 1 - row : row][columns ? width - 1 - column : column]),
                rows ? (Numbers) y.reversed() : y,
                columns ? (Numbers) x.reversed() : x,
                epsg,
                chunk,
                attributes);
    }

    Path writeTo(Path store) {
        try {
            Domain whole = Domain.ofExtents(y.size(), x.size());
            Path variable = describe(
                    store.resolve("v"),
                    "'<u2','fill_value':0",
                    whole,
                    chunk,
                    "['y','x'],'_CRS':{'url':'http://www.opengis.net/def/crs/EPSG/0/" + epsg + "'}" + attributes);
            Grid grid = new Grid(chunk);
            for (Domain part : grid.cut(whole)) {
                ByteBuffer bytes =
                        ByteBuffer.allocate((int) chunk.cells() * Short.BYTES).order(ByteOrder.LITTLE_ENDIAN);
                for (int row = (int) part.lo(0); row <= part.hi(0); row++) {
                    bytes.position((int) ((row - part.lo(0)) * chunk.extent(1)) * Short.BYTES);
                    Arrays.stream(cells[row], (int) part.lo(1), (int) part.hi(1) + 1)
                            .forEach(cell -> bytes.putShort((short) cell));
                }
                Files.write(
                        variable.resolve(
                                grid.steps(part).lo(0) + "." + grid.steps(part).lo(1)),
                        bytes.array());
            }
            writeAxis(store, "y", y, epsg == DEGREES ? "degrees_north" : "m");
            writeAxis(store, "x", x, epsg == DEGREES ? "degrees_east" : "m");
            Files.writeString(store.resolve(".zgroup"), "{\"zarr_format\":2}");
            return store;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void writeAxis(Path store, String name, Numbers centres, String unit) throws IOException {
        Domain all = Domain.ofExtents(centres.size());
        ByteBuffer bytes = ByteBuffer.allocate((int) centres.size() * Double.BYTES);
        LongStream.range(0, centres.size()).forEach(n -> bytes.putDouble(centres.get(n)));
        Files.write(
                describe(
                                store.resolve(name),
                                "'>f8','fill_value':null",
                                all,
                                all,
                                "['%s'],'units':'%s','axis':'%S'".formatted(name, unit, name))
                        .resolve("0"),
                bytes.array());
    }

    private static Path describe(Path array, String type, Domain shape, Domain chunks, String dimensions)
            throws IOException {
        Files.createDirectories(array);
        Files.writeString(
                array.resolve(".zarray"),
                "{'zarr_format':2,'order':'C','compressor':null,'filters':null,'dtype':%s,'shape':%s,'chunks':%s}"
                        .formatted(type, Arrays.toString(shape.extents()), Arrays.toString(chunks.extents()))
                        .replace('\'', '"'));
        Files.writeString(array.resolve(".zattrs"), ("{'_ARRAY_DIMENSIONS':" + dimensions + "}").replace('\'', '"'));
        return array;
    }
}
