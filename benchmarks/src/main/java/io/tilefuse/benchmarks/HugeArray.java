package io.tilefuse.benchmarks;

import io.tilefuse.api.Request;
import io.tilefuse.benchmarks.rig.BenchmarkSetup;
import io.tilefuse.benchmarks.rig.CheckedQuery;
import io.tilefuse.benchmarks.rig.Clock;
import io.tilefuse.benchmarks.rig.EmbeddedDatabase;
import io.tilefuse.benchmarks.rig.Goal;
import io.tilefuse.benchmarks.rig.Soundness;
import io.tilefuse.benchmarks.rig.Table;
import java.awt.image.Raster;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.ImageIO;

/**
 * An array of more than 2^32 cells, on a heap of 256 MB.
 *
 * <p>Cell (x, y) is (x + 7y) mod 250. The side is a multiple of 250, and 7 is coprime to it, so each row holds each
 * value equally often and the sums have closed forms. They would not notice a misplaced tile, but the picture does.
 */
final class HugeArray {
    private static final int VALUES = 250;
    private static final int PICTURE_SIDE = 1000;
    private static final long MOST_HEAP = 256 << 20;

    private HugeArray() {}

    static Table measure(BenchmarkSetup workspace) throws IOException {
        Soundness.that(Runtime.getRuntime().maxMemory() <= MOST_HEAP, "this benchmark needs -Xmx256m");
        int side = workspace.size(68_000, 4000);
        long cells = (long) side * side;
        long each = cells / VALUES;
        long sum = each * (VALUES - 1) * VALUES / 2;
        long sumOfSquares = each * ((VALUES - 1) * VALUES * (2 * VALUES - 1) / 6);

        Table table = new Table("step", "cells", "seconds", "target", "met");
        try (EmbeddedDatabase database = workspace.open("huge")) {
            database.execute("create collection huge GreySet");
            String insert = "insert into huge values marray p in [0:%d,0:%d] values (char)mod(p[0] + 7 * p[1], %d)"
                    .formatted(side - 1, side - 1, VALUES);
            step(table, "insert from an marray", cells, () -> database.execute(insert));
            step(
                    table,
                    "add_cells(a), from the tiles' summaries",
                    cells,
                    () -> database.ask(CheckedQuery.exact("select add_cells(a) from huge as a", (double) sum)));
            step(
                    table,
                    "add_cells(a * a), which reads every cell",
                    cells,
                    () -> database.ask(
                            CheckedQuery.exact("select add_cells(a * a) from huge as a", (double) sumOfSquares)));
            String picture = "select encode(scale(a, [0:%d,0:%d]), \"png\") from huge as a"
                    .formatted(PICTURE_SIDE - 1, PICTURE_SIDE - 1);
            List<byte[]> png = new ArrayList<>();
            step(table, "scale to a PNG", cells, () -> png.add(database.bytes(Request.of(picture))));
            checkPicture(png.get(0), side / PICTURE_SIDE);
        }
        return table;
    }

    private static void step(Table table, String name, long cells, Runnable work) {
        // Running out of memory, like a wrong answer, ends the benchmark before any table is written.
        table.add(name, cells, Clock.once(work) / 1000, new Goal("right, in 256 MB", true));
    }

    private static void checkPicture(byte[] png, int stride) throws IOException {
        Raster picture = ImageIO.read(new ByteArrayInputStream(png)).getRaster();
        for (int y = 0; y < PICTURE_SIDE; y++) {
            for (int x = 0; x < PICTURE_SIDE; x++) {
                Soundness.that(picture.getSample(x, y, 0) == stride * (x + 7 * y) % VALUES, "the picture is wrong");
            }
        }
    }
}
