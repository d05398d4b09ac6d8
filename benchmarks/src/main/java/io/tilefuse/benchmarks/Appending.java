package io.tilefuse.benchmarks;

import io.tilefuse.api.Upload;
import io.tilefuse.benchmarks.data.Noise;
import io.tilefuse.benchmarks.rig.BenchmarkSetup;
import io.tilefuse.benchmarks.rig.CheckedQuery;
import io.tilefuse.benchmarks.rig.Clock;
import io.tilefuse.benchmarks.rig.EmbeddedDatabase;
import io.tilefuse.benchmarks.rig.Goal;
import io.tilefuse.benchmarks.rig.Table;

/** Whether an append costs more as the cube grows: 5,000 slices, timed by the thousand. */
final class Appending {
    private static final int SIDE = 128;
    private static final int BATCHES = 5;
    private static final double MOST_SLOWDOWN = 1.5;

    private Appending() {}

    static Table measure(BenchmarkSetup workspace) {
        int slices = workspace.size(1000, 40);
        try (EmbeddedDatabase database = workspace.open("append")) {
            // A cold JVM would slow the first batch, and hide any growth.
            fill(database, "warm", 2, slices);
            double[] millis = fill(database, "cube", BATCHES, slices);

            Table table = new Table("slices", "ms per slice", "ratio to the first", "target", "met");
            for (int batch = 0; batch < BATCHES; batch++) {
                String range = "%d to %d".formatted(batch * slices + 1, (batch + 1) * slices);
                double ratio = millis[batch] / millis[0];
                table.add(
                        range,
                        millis[batch] / slices,
                        ratio,
                        batch == BATCHES - 1 ? Goal.atMost(ratio, MOST_SLOWDOWN) : "");
            }
            return table;
        }
    }

    /** The whole time of each batch, so that the appends that merge tiles count in full. */
    private static double[] fill(EmbeddedDatabase database, String cube, int batches, int slices) {
        Noise first = new Noise(SIDE, SIDE, 0);
        database.execute("create collection " + cube + " GreySet3");
        database.execute(
                "insert into " + cube + " values $1",
                Upload.of(first.cells()).asCells("[0:0,0:%d,0:%d]".formatted(SIDE - 1, SIDE - 1), "GreyCube"));
        long bright = first.brightCells();
        double[] millis = new double[batches];
        for (int step = 1; step <= batches * slices; step++) {
            Noise slice = new Noise(SIDE, SIDE, step);
            String append = "update %s as c set c[%d,*:*,*:*] assign $1".formatted(cube, step);
            millis[(step - 1) / slices] += Clock.once(() -> database.execute(append, slice.upload()));
            bright += slice.brightCells();
        }
        database.ask(CheckedQuery.exact(Noise.countBright(cube), (double) bright));
        return millis;
    }
}
