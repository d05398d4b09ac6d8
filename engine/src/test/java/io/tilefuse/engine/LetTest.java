package io.tilefuse.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.Request;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A name is computed once, so long chains of names cost what their text does, and not what they would written out. */
@Timeout(60)
class LetTest {
    private static Fixture db;

    @BeforeAll
    static void open(@TempDir Path folder) {
        db = new Fixture(folder, Settings.defaults());
        db.store("ramp", "DoubleSet1", "marray x in [0:199] values (double) x[0] tiling regular [0:49]");
    }

    @AfterAll
    static void close() {
        db.close();
    }

    /** A query in which each name is the step, with the name before it in the place of each {@code @}. */
    private static String chain(String result, String first, String step, int length) {
        return IntStream.rangeClosed(1, length)
                .mapToObj(n -> ", v" + n + " = " + step.replace("@", "v" + (n - 1)))
                .collect(Collectors.joining(
                        "", "select " + result.replace("@", "v" + length) + " from ramp let v0 = " + first, ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            @[3] = 3 * pow(2, 40) | ramp                  | @ + @                  | 40 | t
            ramp[@]               | (long) ramp[1]        | (long) (@ + @ - 1)     | 40 | 1
            @[0]                  | ramp                  | @ - avg_cells(@)       | 40 | -99.5
            """)
    void chainsDoNotDouble(String result, String first, String step, int length, String answer) {
        for (boolean optimized : List.of(true, false)) {
            assertThat(db.ask(Request.of(chain(result, first, step, length)).withOptimizer(optimized)))
                    .isEqualTo(answer);
        }
    }

    /** Each step reads the one before at three places, and over a ramp adds 3 to every cell. */
    @ParameterizedTest
    @ValueSource(strings = {"ramp", "marray x in [0:199] values (double) x[0]"})
    void chainsOfStencilsDoNotTriple(String first) {
        String step = "shift(@[2:sdom(@)[0].hi - 2], [-2]) + shift(@[4:*], [-4]) - shift(@[3:sdom(@)[0].hi - 1], [-3])";
        assertThat(db.ask(chain("@[1]", first, step, 30))).isEqualTo("91");
    }

    @Test
    void aNameThatIsUsedOftenIsOneStage() {
        String once = "select ramp - m from ramp let m = avg_cells(sin(ramp))";
        String often =
                "select case when ramp > m then (ramp - m) / m else m end from ramp let m = avg_cells(sin(ramp))";
        assertThat(db.stages(often)).hasSameSizeAs(db.stages(once));
        assertThat(db.ask("explain select v * v + v from ramp let v = sin(ramp)"))
                .containsOnlyOnce("sin:double");
    }

    @Test
    void limitsHoldThroughNames() {
        assertThatThrownBy(() -> db.ask(chain("@", "1", "{@, @}", 30))).hasMessageContaining("at most 131,072 numbers");
        assertThatThrownBy(() -> db.ask(chain("@", "1", "@ + 1", 1000))).hasMessageContaining("at most 1,000 names");
        assertThatThrownBy(() -> db.ask(chain("@", "ramp", "@" + " + 1".repeat(100), 101)))
                .hasMessageContaining("at most 10,000 operations");
    }
}
