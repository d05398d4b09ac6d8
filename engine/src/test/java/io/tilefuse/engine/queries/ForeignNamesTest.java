package io.tilefuse.engine.queries;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.grammar.ForeignNames;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each name from another tool is answered with a spelling, and each such spelling runs. */
class ForeignNamesTest {
    private static ScriptDatabase database;

    @BeforeAll
    static void open(@TempDir Path folder) {
        database = new ScriptDatabase(Variant.COVERING.get(0), folder);
        database.bring(
                "c",
                List.of(
                        "marray p in [0:5,0:1,0:3] values 100 * p[0] + 10 * p[1] + p[2]",
                        "time 0 1 32 91 92 366 | units days since 2003-11-30",
                        "lat 60 50 | units degrees_north",
                        "lon 0 90 180 270 | units degrees_east"));
    }

    @AfterAll
    static void close() {
        database.close();
    }

    static Stream<Arguments> spellings() {
        return ForeignNames.spellings().entrySet().stream().map(row -> Arguments.of(row.getKey(), row.getValue()));
    }

    @ParameterizedTest
    @MethodSource("spellings")
    void isOfferedAndRuns(String name, String spelling) {
        for (String call : List.of("%s(c, time=1)", "c.%s(time=1)")) {
            assertThat(database.run("select " + call.formatted(name) + " from c"))
                    .isInstanceOfSatisfying(
                            StatementOutcome.Refusal.class,
                            refusal -> assertThat(refusal.error().advice()).contains(spelling));
        }
        assertThat(database.run("select " + spelling + " from c, c as d")).isInstanceOf(StatementOutcome.Answer.class);
    }
}
