package io.tilefuse.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.Engine;
import io.tilefuse.api.Request;
import io.tilefuse.jit.Kernels;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What is fused into one kernel, and which queries share it. */
class FusionTest {
    private static final String FIELD = "marray x in [0:199,0:199] values (float)(mod(x[0] * 7 + x[1] * 13, 61) - 30)";

    private static Fixture db;

    @BeforeAll
    static void open(@TempDir Path folder) {
        db = new Fixture(folder, Settings.defaults());
        db.store("field", "FloatSet", FIELD);
        db.store("grey", "GreySet", "marray x in [0:199,0:199] values (char)mod(x[0] * x[1], 200)");
    }

    @AfterAll
    static void close() {
        db.close();
    }

    private static String colouring(String window, int above, int below) {
        return "select (T%1$s > %2$d and T%1$s < %3$d) * {10c,40c,100c} from field as T"
                .formatted(window, above, below);
    }

    @Test
    void aColouringIsOneKernelWithNoIntermediateArray() {
        assertThat(db.stages(colouring("", -15, 0))).containsExactly("fragment 1 over [0:199,0:199]");
    }

    @ParameterizedTest
    @EnumSource(names = {"SOURCE", "BYTECODE"})
    void otherThresholdsAndWindowsCompileNothing(Engine engine, @TempDir Path folder) {
        // In the shared database, another test's kernel may be compiled in the background at any moment.
        try (Fixture own = new Fixture(folder, Settings.defaults())) {
            own.ask(Request.of("select " + FIELD + " into field").withEngine(Engine.INTERPRETER));
            Kernels kernels = own.database.runner().kernels();
            own.ask(Request.of(colouring("", -15, 0)).withEngine(engine));
            assertThat(kernels.compilations()).isOne();

            own.ask(Request.of(colouring("", -3, 22)).withEngine(engine));
            own.ask(Request.of(colouring("", 10, 10)).withEngine(engine));
            own.ask(Request.of(colouring("[17:90,3:150]", -15, 16_777_217)).withEngine(engine));
            assertThat(kernels.compilations()).isOne();
            assertThat(kernels.fallbacks()).isZero();
        }
    }

    @Test
    void aCaseAsksOnceWhetherItsOperandIsMissing() {
        String classes =
                "select case when h < 1 then 1c when h < 2 then 2c when h < 3 then 3c else 4c end from holed as h";
        db.store("holed", "FloatSet", "<[0:0,0:0] 1f>");
        db.ask("update holed as h set h assign <[2:2,2:2] 2f>");
        assertThat(db.ask("explain " + classes)).contains("select:char").doesNotContain("select:bool", "or:bool");
    }

    @Test
    void anInducedOperationAndItsMarrayHaveOneSignature() {
        String induced = db.ask("explain select f * g from field as f, grey as g");
        String spelled = db.ask("explain select marray p in sdom(f) values f[p] * g[p] from field as f, grey as g");
        assertThat(spelled).isEqualTo(induced).contains("signature", "source of");
    }

    @Test
    void withoutTheOptimizerEachOperatorIsAStage() {
        String plan = db.ask(
                Request.of("explain select sqrt(f + 1f) * 2f from field as f").withOptimizer(false));
        assertThat(plan).contains("fragment 4");
    }

    @Test
    void equalSubtreesAreComputedOnce() {
        String query =
                "select sin(f[0:9,0:9]) + sin(f)[0:9,0:9] + avg_cells(cos(f)) / avg_cells(cos(f)) from field as f";
        String signatures = db.ask("explain " + query)
                .lines()
                .filter(line -> line.contains("signature"))
                .collect(Collectors.joining());
        assertThat(signatures).containsOnlyOnce("sin:").containsOnlyOnce("cos:");
    }

    @Test
    void condensersOverOneSourceShareOneScan() {
        assertThat(db.stages("select {max_cells(f), var_pop(f), count_cells(f > 0)} from field as f"))
                .containsExactly("fragment 1 over [0:199,0:199]", "fragment 2");
    }

    @Test
    void aSmallStencilFusesWithItsReader() {
        assertThat(db.stages("""
                select add_cells(abs(marray p in sdom(f) values
                    condense + over q in [-1:1,-1:1] using f[p[0] + q[0], p[1] + q[1]])) from field as f""")).containsExactly("fragment 1 over [0:199,0:199]", "fragment 2");
    }

    @Test
    void aCostlyArrayUnderAStencilIsComputedOnce() {
        String plan = db.ask("""
                explain select marray p in [1:198,1:198] values
                    condense + over q in [-1:1,-1:1] using exp(f)[p[0] + q[0], p[1] + q[1]] from field as f""");
        assertThat(plan.lines().filter(line -> line.contains("signature")).collect(Collectors.joining()))
                .containsOnlyOnce("exp:");
    }

    @Test
    void deeplyNestedStencilsFinish() {
        String blurred = "(marray p in [0:1099,0:999] values (double)(p[0] + p[1]))";
        for (int depth = 0; depth < 14; depth++) {
            blurred =
                    "(marray p in [0:1099,0:999] values condense max over q in [-1:1,-1:1] using %s[p[0] + q[0], p[1] + q[1]])"
                            .formatted(blurred);
        }
        assertThat(db.ask("select min_cells(" + blurred + ")")).isEqualTo("28");
    }

    @Test
    void whatIgnoresALoopIsHoistedOutOfIt() {
        assertThat(
                        db.stages(
                                "select marray p in [0:199,0:99] values f[p] * sin(p[1]) - max_cells(g[p[0],*:*]) from field as f, grey as g"))
                .containsExactly(
                        "fragment 1 over [0:99]", "fragment 2 over [0:199,0:199]", "fragment 3 over [0:199,0:99]");
    }

    @Test
    void aCountOrAMeanPerValueIsOneScan() {
        assertThat(db.stages("select marray v in [0:255] values count_cells(g = v[0]) from grey as g"))
                .containsExactly("fragment 1 over [0:199,0:199]", "fragment 2 over [0:255]");
        assertThat(db.stages("""
                select marray v in [0:9] values
                    (condense + over p in sdom(f) where floor(g[p] / 20) = v[0] using f[p]) from field as f, grey as g""")).containsExactly("fragment 1 over [0:199,0:199]", "fragment 2 over [0:9]");
    }

    @Test
    void aDownscaleComputesOnlyWhatItSamples() {
        assertThat(db.stages("select scale(exp(f), [0:49,0:49]) from field as f"))
                .containsExactly("fragment 1 over [0:49,0:49]");
    }

    @Test
    void aReductionOverTheFirstAxisRunsInTheOrderOfMemory() {
        assertThat(db.ask("explain select marray y in [0:199] values add_cells(f[*:*,y]) from field as f"))
                .contains("loops: i1 (condensed), i0\n");
    }
}
