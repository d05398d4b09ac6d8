package io.tilefuse.benchmarks;

import io.tilefuse.api.Request;
import io.tilefuse.benchmarks.data.Cameras;
import io.tilefuse.benchmarks.data.Cameras.Window;
import io.tilefuse.benchmarks.rig.BenchmarkSetup;
import io.tilefuse.benchmarks.rig.Clock;
import io.tilefuse.benchmarks.rig.EmbeddedDatabase;
import io.tilefuse.benchmarks.rig.Goal;
import io.tilefuse.benchmarks.rig.Soundness;
import io.tilefuse.benchmarks.rig.Table;
import io.tilefuse.engine.Settings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Batches of replays that overlap, and of ones that never do, with the cache of results and without. */
final class Replaying {
    private static final int HOT_FRAMES = 10;
    private static final int WARMING_QUERIES = 300;
    private static final double MOST_POINTS_ABOVE_SHARE = 5;
    private static final double MOST_PERCENT_WITHOUT_OVERLAP = 103;

    private final BenchmarkSetup workspace;
    private final EmbeddedDatabase database;
    private final int frames;
    private final Table table =
            new Table("workload", "frames", "distinct %", "off ms", "on ms", "ratio %", "target", "met");
    private final SplittableRandom random = new SplittableRandom(13);

    private Replaying(BenchmarkSetup workspace, EmbeddedDatabase database) {
        this.workspace = workspace;
        this.database = database;
        this.frames = workspace.size(400, 8);
    }

    static Table measure(BenchmarkSetup workspace) {
        Settings roomy = Settings.defaults().withCacheBytes(Runtime.getRuntime().maxMemory() * 2 / 5);
        try (EmbeddedDatabase database = workspace.openReusing("cameras", roomy)) {
            return new Replaying(workspace, database).measure();
        }
    }

    /** Each batch has constants of its own, and so finds nothing that an earlier one left. */
    private Table measure() {
        Cameras.store(database, frames);
        List<Window> replays = replays();
        List<Window> apart = apart();
        warmUpCache(window -> Cameras.volumes(window, "(char) "));
        warmUp(window -> Cameras.volumes(window, ""));
        byte[] volume = database.bytes(
                Request.of(Cameras.volumes(new Window(5, 1, 1), "")).withReuse(false));
        Soundness.that(Arrays.equals(volume, Cameras.volume(5)), "a volume is wrong");
        overlapping("volumes", replays, window -> Cameras.volumes(window, ""));
        warmUpCache(window -> Cameras.count(window, 1.25));
        warmUp(window -> Cameras.count(window, random.nextDouble(1, 2)));
        overlapping("counts", replays, window -> Cameras.count(window, 1.5));
        disjoint("volumes, no overlap", apart, 1, (window, pass) -> Cameras.volumes(window, "not "));
        disjoint("counts, no overlap", apart, 2, (window, pass) -> Cameras.count(window, 1.1 + pass));
        warmUp(window -> Cameras.shades(window, random.nextDouble()));
        disjoint("shades, no overlap", apart, 10, (window, pass) -> Cameras.shades(window, 0.01 + pass));
        return table;
    }

    private int length() {
        return random.nextInt(workspace.size(34, 5), workspace.size(62, 7) + 1);
    }

    private List<Window> replays() {
        int[] hot = random.ints(HOT_FRAMES, 0, frames).toArray();
        List<Window> windows = new ArrayList<>();
        while (windows.size() < workspace.size(50, 4)) {
            int length = length();
            int step = 1 << random.nextInt(3);
            int first = Math.max(0, Math.min(frames - length, hot[random.nextInt(HOT_FRAMES)] - length / 2));
            windows.add(new Window(first, step, (length + step - 1) / step));
        }
        return windows;
    }

    private List<Window> apart() {
        List<Window> windows = new ArrayList<>();
        for (int first = 0, length = length(); first + length <= frames; first += length, length = length()) {
            windows.add(new Window(first, 1, length));
        }
        return windows;
    }

    private void warmUp(Function<Window, String> query) {
        workspace
                .clock()
                .settle(() -> database.checksum(
                        Request.of(query.apply(new Window(0, 1, 4))).withReuse(false)));
    }

    /** Heats the cache's own code, on a query that no batch asks. */
    private void warmUpCache(Function<Window, String> query) {
        int span = frames / 16 + 4;
        for (int n = 0; n < workspace.size(WARMING_QUERIES, 2); n++) {
            int step = 1 + n % 2;
            database.checksum(Request.of(query.apply(new Window(n % 3, step, span / step))));
        }
    }

    private void overlapping(String title, List<Window> windows, Function<Window, String> query) {
        long asked = windows.stream().mapToLong(Window::count).sum();
        double share = 100.0
                * (double)
                        windows.stream().flatMapToInt(Window::frames).distinct().count()
                / (double) asked;
        compare(title, windows.stream().map(query).toList(), asked, share, share + MOST_POINTS_ABOVE_SHARE);
    }

    private void disjoint(String title, List<Window> windows, int passes, BiFunction<Window, Integer, String> query) {
        List<String> queries = new ArrayList<>();
        IntStream.range(0, passes).forEach(pass -> windows.forEach(window -> queries.add(query.apply(window, pass))));
        long reused = database.reuse().reusedPoints();
        compare(
                title,
                queries,
                passes * windows.stream().mapToLong(Window::count).sum(),
                100,
                MOST_PERCENT_WITHOUT_OVERLAP);
        Soundness.that(database.reuse().reusedPoints() == reused, "windows that are apart were reused");
    }

    /** The two modes take turns at going first, so that neither always finds the processor's caches warm. */
    private void compare(String title, List<String> queries, long asked, double share, double mostPercent) {
        double[] millis = new double[2];
        for (int n = 0; n < queries.size(); n++) {
            long[] answers = new long[2];
            for (int mode : List.of(n % 2, 1 - n % 2)) {
                Request request = Request.of(queries.get(n)).withReuse(mode == 1);
                millis[mode] += Clock.once(() -> answers[mode] = database.checksum(request));
            }
            Soundness.that(answers[0] == answers[1], "reuse changed the answer to " + queries.get(n));
        }
        double percent = 100 * millis[1] / millis[0];
        table.add(title, asked, share, millis[0], millis[1], percent, Goal.atMost(percent, mostPercent));
    }
}
