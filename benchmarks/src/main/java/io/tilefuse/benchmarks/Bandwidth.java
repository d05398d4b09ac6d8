package io.tilefuse.benchmarks;

import io.tilefuse.api.Engine;
import io.tilefuse.benchmarks.data.Noise;
import io.tilefuse.benchmarks.rig.BenchmarkSetup;
import io.tilefuse.benchmarks.rig.CheckedQuery;
import io.tilefuse.benchmarks.rig.Clock;
import io.tilefuse.benchmarks.rig.EmbeddedDatabase;
import io.tilefuse.benchmarks.rig.Soundness;
import io.tilefuse.benchmarks.rig.Table;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.LongStream;

/** Scans of cached tiles against the rate at which this machine can read its memory at all. */
final class Bandwidth {
    private static final int COLUMNS = 16_384;
    private static final int BLOCK_LONGS = 1 << 15;
    private static final int LONGS_PER_LINE = 8;

    /** A cell type and a query that must read each of its cells. */
    private record Scan(String type, String setType, int cellBytes, String expression, IntUnaryOperator term) {}

    private static final List<Scan> SCANS = List.of(
            new Scan("char", "GreySet", 1, "count_cells(a > 127c)", value -> value > 127 ? 1 : 0),
            new Scan("ushort", "UShortSet", 2, "count_cells(a > 127us)", value -> value > 127 ? 1 : 0),
            new Scan("float", "FloatSet", 4, "count_cells(a > 127f)", value -> value > 127 ? 1 : 0),
            new Scan("float", "FloatSet", 4, "add_cells(a * a)", value -> value * value),
            new Scan("double", "DoubleSet", 8, "add_cells(a * a)", value -> value * value));

    private Bandwidth() {}

    static Table measure(BenchmarkSetup workspace) {
        int bytes = workspace.size(384, 8) << 20;
        Clock clock = workspace.clock();
        double memory = readRate(bytes, false, clock);
        Table table = new Table("reader", "GB/s", "% of memory");
        table.add("plain loop, from memory", memory, 100);
        double cached = readRate(bytes, true, clock);
        table.add("plain loop, from the processor's cache", cached, 100 * cached / memory);
        for (Scan scan : SCANS) {
            try (EmbeddedDatabase database = workspace.open("scan" + SCANS.indexOf(scan))) {
                CheckedQuery question = store(database, scan, bytes);
                double rate = bytes / 1e6 / database.hotMillis(question, Engine.AUTO, clock);
                Soundness.that(
                        database.analyze(question).cacheHitPercent() == 100,
                        "the tile cache is too small for the scan");
                table.add(scan.type() + ": " + scan.expression(), rate, 100 * rate / memory);
            }
        }
        return table;
    }

    private static CheckedQuery store(EmbeddedDatabase database, Scan scan, int bytes) {
        Noise noise = new Noise(bytes / scan.cellBytes() / COLUMNS, COLUMNS, 4);
        database.execute("create collection cells " + scan.setType());
        database.execute("insert into cells values (" + scan.type() + ")$1", noise.upload());
        return CheckedQuery.exact("select " + scan.expression() + " from cells as a", (double) noise.sum(scan.term()));
    }

    /** In GB/s, on all processors. Reading one block over and over shows what the loop could do if memory kept up. */
    private static double readRate(int bytes, boolean oneBlock, Clock clock) {
        long[][] blocks = new long[bytes / Long.BYTES / BLOCK_LONGS][];
        Arrays.setAll(
                blocks,
                n -> oneBlock && n > 0
                        ? blocks[0]
                        : LongStream.range(0, BLOCK_LONGS).toArray());
        long expected = sumOfLines(blocks[0]) * blocks.length;
        Runnable read = () -> Soundness.that(
                Arrays.stream(blocks)
                                .parallel()
                                .mapToLong(Bandwidth::sumOfLines)
                                .sum()
                        == expected,
                "the plain loop misread");
        clock.settle(read);
        return bytes / 1e6 / clock.typical(read);
    }

    /** Memory delivers whole cache lines, so one load from each moves every byte with an eighth of the instructions. */
    private static long sumOfLines(long[] block) {
        long sum = 0;
        for (int n = 0; n < block.length; n += LONGS_PER_LINE) {
            sum += block[n];
        }
        return sum;
    }
}
