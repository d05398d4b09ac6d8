package io.tilefuse.benchmarks;

import io.tilefuse.api.Import;
import io.tilefuse.api.Request;
import io.tilefuse.benchmarks.rig.BenchmarkSetup;
import io.tilefuse.benchmarks.rig.Clock;
import io.tilefuse.benchmarks.rig.EmbeddedDatabase;
import io.tilefuse.benchmarks.rig.Goal;
import io.tilefuse.benchmarks.rig.Soundness;
import io.tilefuse.benchmarks.rig.Table;
import io.tilefuse.engine.Settings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A point's series from a cube that was built of daily files, against the same from a cube of one file. */
final class DailyFiles {
    private static final int ROWS = 90;
    private static final int COLUMNS = 180;
    private static final LocalDate START = LocalDate.of(2000, 1, 1);
    private static final String PATTERN = "{time:yyyy-MM-dd}.npy";
    private static final List<String> CUBES = List.of("one_file", "one_import", "many_imports");
    private static final int POINTS = 20;
    private static final double MOST_SLOWDOWN = 2;

    private DailyFiles() {}

    static Table measure(BenchmarkSetup workspace) throws IOException {
        int days = workspace.size(3650, 40);
        float[] cells = new float[days * ROWS * COLUMNS];
        SplittableRandom random = new SplittableRandom(7);
        for (int n = 0; n < cells.length; n++) {
            cells[n] = 250 + 60 * random.nextFloat();
        }
        double[] building = build(workspace, cells, days);
        double[] cached = series(workspace, Settings.defaults(), cells, days);
        double[] stored = series(workspace, Settings.defaults().withCacheBytes(0), cells, days);

        Table table = new Table("cube", "import s", "cached ms", "uncached ms", "greater ratio", "target", "met");
        table.add("one file", building[0] / 1000, cached[0], stored[0]);
        for (int n = 1; n < CUBES.size(); n++) {
            double ratio = Math.max(cached[n] / cached[0], stored[n] / stored[0]);
            table.add(
                    days + " files, " + CUBES.get(n).replace('_', ' '),
                    building[n] / 1000,
                    cached[n],
                    stored[n],
                    ratio,
                    Goal.atMost(ratio, MOST_SLOWDOWN));
        }
        return table;
    }

    private static double[] build(BenchmarkSetup workspace, float[] cells, int days) throws IOException {
        Path whole = write(workspace.folder().resolve("whole.npy"), days + ", ", FloatBuffer.wrap(cells));
        List<Path> files = new ArrayList<>();
        for (int day = 0; day < days; day++) {
            files.add(write(
                    workspace.folder().resolve(START.plusDays(day) + ".npy"),
                    "",
                    FloatBuffer.wrap(cells, day * ROWS * COLUMNS, ROWS * COLUMNS)));
        }
        try (EmbeddedDatabase database = workspace.open("cubes")) {
            return new double[] {
                Clock.once(() -> database.importFiles(Import.of(CUBES.get(0), List.of(whole)))),
                Clock.once(() ->
                        database.importFiles(Import.of(CUBES.get(1), files).withPattern(PATTERN))),
                Clock.once(() -> files.forEach(file -> database.importFiles(
                        Import.of(CUBES.get(2), List.of(file)).withPattern(PATTERN))))
            };
        }
    }

    /** The time of one series from each cube. All are asked for the same points. */
    private static double[] series(BenchmarkSetup workspace, Settings settings, float[] cells, int days) {
        int[] points = new SplittableRandom(8).ints(POINTS, 0, ROWS * COLUMNS).toArray();
        try (EmbeddedDatabase database = workspace.open("cubes", settings)) {
            Runnable[] works = CUBES.stream()
                    .<Runnable>map(cube ->
                            () -> Arrays.stream(points).forEach(point -> fetch(database, cube, point, cells, days)))
                    .toArray(Runnable[]::new);
            Stream.of(works).forEach(workspace.clock()::typical);
            return Arrays.stream(Clock.inTurns(workspace.size(5, 1), works))
                    .map(millis -> millis / POINTS)
                    .toArray();
        }
    }

    private static void fetch(EmbeddedDatabase database, String cube, int point, float[] cells, int days) {
        byte[] answer = database.bytes(
                Request.of("select c[*:*,%d,%d] from %s as c".formatted(point / COLUMNS, point % COLUMNS, cube)));
        FloatBuffer series =
                ByteBuffer.wrap(answer).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer();
        Soundness.that(
                series.remaining() == days
                        && IntStream.range(0, days)
                                .allMatch(day -> series.get(day) == cells[day * ROWS * COLUMNS + point]),
                cube + " gave a wrong series");
    }

    private static Path write(Path file, String outerExtents, FloatBuffer cells) throws IOException {
        String header = "%-117s\n"
                .formatted("{'descr': '<f4', 'fortran_order': False, 'shape': (" + outerExtents + ROWS + ", " + COLUMNS
                        + "), }");
        ByteBuffer bytes =
                ByteBuffer.allocate(128 + Float.BYTES * cells.remaining()).order(ByteOrder.LITTLE_ENDIAN);
        bytes.put("\223NUMPY\1\0".getBytes(StandardCharsets.ISO_8859_1))
                .putShort((short) header.length())
                .put(header.getBytes(StandardCharsets.US_ASCII));
        bytes.asFloatBuffer().put(cells);
        return Files.write(file, bytes.array());
    }
}
