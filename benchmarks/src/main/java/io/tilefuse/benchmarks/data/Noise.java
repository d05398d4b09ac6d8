package io.tilefuse.benchmarks.data;

import io.tilefuse.api.Upload;
import io.tilefuse.benchmarks.rig.CheckedQuery;
import io.tilefuse.benchmarks.rig.EmbeddedDatabase;
import java.nio.ByteBuffer;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** A 2-D array of random bytes. No tile of it can be compressed, nor skipped because of its summary. */
public final class Noise {
    public static final String ARRAY_TYPE = "GreyImage";

    private final int rows;
    private final int columns;
    private final byte[] cells;
    private final long[] histogram = new long[256];

    public Noise(int rows, int columns, long seed) {
        this.rows = rows;
        this.columns = columns;
        cells = new byte[Math.multiplyExact(rows, columns)];
        new SplittableRandom(seed).nextBytes(cells);
        for (byte cell : cells) {
            histogram[Byte.toUnsignedInt(cell)]++;
        }
    }

    public byte[] cells() {
        return cells;
    }

    public String domain() {
        return "[0:%d,0:%d]".formatted(rows - 1, columns - 1);
    }

    public Upload upload() {
        return Upload.of(cells).asCells(domain(), ARRAY_TYPE);
    }

    /** Stores the cells in a new collection. The tiling clause may be empty. */
    public void store(EmbeddedDatabase database, String collection, String tiling) {
        database.execute("create collection " + collection + " GreySet");
        database.execute("insert into " + collection + " values $1 " + tiling, upload());
    }

    /** The sum of a function of each cell. */
    public long sum(IntUnaryOperator term) {
        return IntStream.range(0, histogram.length)
                .mapToLong(value -> histogram[value] * term.applyAsInt(value))
                .sum();
    }

    public long brightCells() {
        return sum(value -> value > 127 ? 1 : 0);
    }

    /** The query that counts {@link #brightCells}, which has to read every cell. */
    public static String countBright(String collection) {
        return "select count_cells(a > 127c) from " + collection + " as a";
    }

    public CheckedQuery scan(String collection) {
        return CheckedQuery.exact(countBright(collection), (double) brightCells());
    }

    /** The cells of the square with this corner and side, row by row. */
    public byte[] square(int row, int column, int side) {
        ByteBuffer square = ByteBuffer.allocate(side * side);
        for (int n = 0; n < side; n++) {
            square.put(cells, (row + n) * columns + column, side);
        }
        return square.array();
    }
}
