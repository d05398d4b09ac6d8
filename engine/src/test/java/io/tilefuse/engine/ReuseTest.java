package io.tilefuse.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.Engine;
import io.tilefuse.api.Import;
import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import io.tilefuse.api.Session;
import io.tilefuse.api.Upload;
import io.tilefuse.engine.queries.ZarrFixture;
import io.tilefuse.engine.reuse.ReuseFigures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is reused, counted in points. Each frame has 8 × 8 of them, and a tile has four frames. */
class ReuseTest {
    private static final int FRAME = 64;
    private static final String CUBE = "marray p in [0:79,0:7,0:7] values p[0] * 100 + p[1] * 8 + p[2] + 1";

    private static Fixture fixture;
    private static int collections;

    private final String name = "c" + ++collections;

    @BeforeAll
    static void open(@TempDir Path folder) {
        fixture = new Fixture(folder, Costly.everything(Settings.defaults().withThreads(2)));
    }

    @AfterAll
    static void close() {
        fixture.close();
    }

    @BeforeEach
    void store() {
        fixture.store(name, "LongSet3", CUBE + " tiling regular [0:3,0:7,0:7]");
    }

    private Request select(String expression) {
        return Request.of("select " + expression + " from " + name + " as a").withEngine(Engine.INTERPRETER);
    }

    private static String frames(int first, int step, int count) {
        return "(marray p in [0:%d,0:7,0:7] values a[%d + %d * p[0], p[1], p[2]] * 3)"
                .formatted(count - 1, first, step);
    }

    private static byte[] bytes(Result result) {
        try (result) {
            return result.get(0).bytes();
        }
    }

    /** Checks the answer, and gives the points that had to be computed for it. */
    private long computed(Function<Request, Result> database, String expression) {
        byte[] expected = bytes(database.apply(select(expression).withReuse(false)));
        long before = fixture.database.runner().reuse().computedPoints();
        assertThat(bytes(database.apply(select(expression)))).as(expression).isEqualTo(expected);
        return fixture.database.runner().reuse().computedPoints() - before;
    }

    private long computed(String expression) {
        return computed(fixture.database::execute, expression);
    }

    @ParameterizedTest
    @ValueSource(strings = {"%s", "add_cells(%s)", "count_cells(%s > 1000)", "max_cells(%s)"})
    void onlyNewFramesAreComputedWhateverTheWindowAndTheStride(String form) {
        assertThat(computed(form.formatted(frames(10, 2, 6)))).isEqualTo(6 * FRAME);
        assertThat(computed(form.formatted(frames(12, 4, 3)))).isZero();
        assertThat(computed(form.formatted(frames(9, 1, 13)))).isEqualTo(7 * FRAME);
        assertThat(computed(form.formatted(frames(21, -3, 5)))).isZero();
        assertThat(computed(form.formatted(frames(5, 1, 20)))).isEqualTo(7 * FRAME);
    }

    @Test
    void aPannedWindowComputesItsNewEdges() {
        assertThat(computed("a[3,0:4,0:4] * 3")).isEqualTo(25);
        assertThat(computed("a[3,1:5,2:6] * 3")).isEqualTo(25 - 4 * 3);
        assertThat(computed("a[3,1:5,2:6] * 4")).isEqualTo(25);
        assertThat(computed("a[4,1:5,2:6] * 3")).isEqualTo(25);
    }

    @Test
    void aSumForEachPixelIsWidenedAndTrimmed() {
        String sums = "add_cells(a[%s] * 1.5d along 0)";
        assertThat(computed(sums.formatted("10:59,*:*,*:*"))).isEqualTo(50 * FRAME);
        assertThat(computed(sums.formatted("4:63,*:*,*:*"))).isEqualTo(10 * FRAME);
        assertThat(computed(sums.formatted("4:63,2:5,1:6"))).isZero();
    }

    @Test
    void monthlySumsAreKeptWhereverTheRangeStarts(@TempDir Path folder) throws IOException {
        Path days = folder.resolve("v.zarr");
        String dates = IntStream.range(0, 120).mapToObj(Integer::toString).collect(Collectors.joining(" "));
        new ZarrFixture(days)
                .write(
                        bytes(fixture.database.execute("select marray p in [0:119,0:1] values (double)(p[0] * p[1])")),
                        List.of("time " + dates + " | units days since 2001-01-01", "station 1 2"));
        fixture.ask("drop collection " + name);
        fixture.database.importFiles(Import.of(name, List.of(days)));
        String months = "add_cells(a[%s,*:*] along time every month)";
        assertThat(computed(months.formatted("31:89"))).isEqualTo(2 * (28 + 31));
        assertThat(computed(months.formatted("10:99"))).isEqualTo(2 * (21 + 10));
        assertThat(computed(months.formatted("31:99").replace("every", "by"))).isZero();
    }

    @Test
    void anUpdateSpoilsOnlyThePiecesThatReadItsTiles() {
        IntStream.range(0, 5).forEach(n -> computed(frames(8 * n, 1, 8)));
        fixture.ask("update " + name + " as a set a[17,3,3:3] assign <[3:3] 7>");
        assertThat(computed(frames(0, 1, 40))).isEqualTo(8 * FRAME);
    }

    @Test
    void aScaledPieceDependsOnlyOnWhatLiesUnderIt() {
        fixture.store(
                name + "wide", "LongSet", "marray p in [0:999,0:299] values p[0] + p[1] tiling regular [0:99,0:299]");
        Request scaled = Request.of("select scale(a, [0:1499,0:399]) from " + name + "wide as a");
        bytes(fixture.database.execute(scaled));
        fixture.ask("update " + name + "wide as a set a[0,0:0] assign <[0:0] 7>");
        long before = fixture.database.runner().reuse().computedPoints();
        assertThat(bytes(fixture.database.execute(scaled)))
                .isEqualTo(bytes(fixture.database.execute(scaled.withReuse(false))));
        assertThat(fixture.database.runner().reuse().computedPoints() - before).isBetween(1L, 1500L * 400 / 2);
    }

    @Test
    void appendsSpoilNothingEvenWhenTheirTilesAreMerged() {
        fixture.ask("drop collection " + name);
        fixture.ask("create type Brief as long mdarray [t(0:7), y, x]");
        fixture.ask("create type BriefSet as set (Brief)");
        fixture.store(name, "BriefSet", "marray p in [0:1,0:7,0:7] values p[1] + p[2]");
        computed("add_cells(a * 3)");
        for (int frame = 2; frame < 8; frame++) {
            fixture.ask("update %s as a set a[%d,*:*,*:*] assign marray p in [0:7,0:7] values p[0] * %d"
                    .formatted(name, frame, frame));
            assertThat(computed("add_cells(a * 3)")).isEqualTo(FRAME);
        }
        assertThat(fixture.total("tiles read", "select a + 1 from " + name + " as a"))
                .isOne();
    }

    @Test
    void aReadPastTheEndSeesWhatIsAppendedThere() {
        String ahead = "marray p in [70:79,0:7,0:7] values a[p[0] + 1, p[1], p[2]] * 3";
        computed(ahead);
        fixture.ask("update " + name + " as a set a[80,*:*,*:*] assign marray p in [0:7,0:7] values 9");
        assertThat(computed(ahead)).isPositive();
    }

    @Test
    void aTransactionSeesItsOwnSnapshot() {
        String sum = "add_cells(a * 3)";
        try (Session early = fixture.database.session();
                Session writer = fixture.database.session()) {
            early.execute("begin").close();
            computed(early::execute, sum);
            for (int value = 1; value <= 2; value++) {
                writer.execute("begin").close();
                writer.execute("update " + name + " as a set a[0,0,0:0] assign <[0:0] " + -value + ">")
                        .close();
                assertThat(computed(writer::execute, sum)).isPositive();
                assertThat(computed(sum)).isZero();
                writer.execute(value == 1 ? "rollback" : "commit").close();
            }
            assertThat(computed(sum)).isZero();
            assertThat(computed(early::execute, sum)).isZero();
        }
    }

    @Test
    void anErrorIsKeptWithItsCellAndRaisedOnlyWhereThatIsWanted() {
        for (int run = 0; run < 2; run++) {
            assertThatThrownBy(() -> bytes(fixture.database.execute(select("div(5, a[0:9,*:*,*:*] - 501)"))))
                    .hasMessageContaining("zero");
        }
        assertThat(computed("div(5, a[6:9,*:*,*:*] - 501)")).isZero();
    }

    @Test
    void literalsCountByTheirCellsAndUploadsAreNeverKept() {
        assertThat(computed("a[0,0,0:2] * <[0:2] 1,2,3>")).isEqualTo(3);
        assertThat(computed("a[0,0,0:2] * <[0:2] 1,2,3>")).isZero();
        assertThat(computed("a[0,0,0:2] * <[0:2] 1,2,4>")).isEqualTo(3);
        for (byte last = 1; last <= 2; last++) {
            Request sum = select("add_cells(a[0,0,0:1] * $1)").withArguments(List.of(Upload.of(new byte[] {1, last})));
            assertThat(fixture.ask(sum)).isEqualTo(Integer.toString(1 + 2 * last));
        }
    }

    @Test
    void reuseOffNeitherReadsNorFills() {
        Request query = select("add_cells(a * 3)");
        ReuseFigures empty = fixture.database.runner().reuse();
        fixture.ask(query.withReuse(false));
        assertThat(fixture.database.runner().reuse()).isEqualTo(empty);
        assertThat(fixture.total("points reused", query.text())).isZero();
        assertThat(fixture.total("points reused", query.text())).isEqualTo(80 * FRAME);
        assertThat(fixture.ask(Request.of("explain analyze " + query.text()).withReuse(false)))
                .doesNotContain("reused");
    }

    @Test
    void cheapWorkIsNotKeptAndTheCheapestPerByteLeavesFirst(@TempDir Path folder) {
        try (Fixture real = new Fixture(folder, Settings.defaults().withReuseBytes(5 << 20))) {
            real.store("c", "FloatSet", "marray p in [0:399,0:499] values (float)(p[0] + p[1])");
            Consumer<String> ask = cells -> bytes(real.database.execute("select " + cells + " from c as a"));
            ask.accept("a + 1f");
            ask.accept("add_cells(a)");
            assertThat(real.database.runner().reuse().pieces()).isZero();
            String dearest = "exp(sin(cos(sin(cos(a)))))";
            ask.accept(dearest);
            IntStream.range(0, 4).forEach(n -> ask.accept("sin(cos(a)) + " + n));
            assertThat(real.database.runner().reuse().evictions()).isPositive();
            assertThat(real.database.runner().reuse().bytes()).isBetween(1L, 5L << 20);
            assertThat(real.total("points reused", "select " + dearest + " from c as a"))
                    .isEqualTo(400 * 500);
        }
    }

    @Test
    void theGreatestOfSomeSumsIsOneOfThemHoweverTheyWereGrouped(@TempDir Path folder) {
        Settings small = Costly.everything(Settings.defaults().withThreads(2).withReuseBytes(24 << 10));
        try (Fixture rounding = new Fixture(folder, small)) {
            // The first column has the greatest sum. The sums of all columns are too many to keep, but those of two are
            // not.
            rounding.store("c", "DoubleSet", "marray p in [0:79,0:1999] values 1.0 / (p[0] + 3) / (p[1] + 1)");
            Function<String, String> ask = cells ->
                    rounding.ask(Request.of("select " + cells + " from c as a").withEngine(Engine.INTERPRETER));
            for (int factor = 2; factor < 8; factor++) {
                String sums = "(add_cells(a * %d along 0) * a[0,*:*])".formatted(factor);
                ask.apply("max_cells" + sums);
                ask.apply("add_cells(a[20:74,0:1] * %d along 0)".formatted(factor));
                assertThat(ask.apply("count_cells(%1$s = max_cells%1$s)".formatted(sums)))
                        .isEqualTo("1");
            }
        }
    }
}
