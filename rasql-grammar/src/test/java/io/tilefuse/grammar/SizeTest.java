package io.tilefuse.grammar;

import static io.tilefuse.grammar.Parsing.expression;
import static io.tilefuse.grammar.Parsing.printed;
import static io.tilefuse.grammar.Parsing.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.RasqlException;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.model.tile.Channel;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SizeTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"(|)", "a or b * (|)", "f(|)", "a[|]", "{|}", "not |''", "(char)|''", "flip | along 0"},
            ignoreLeadingAndTrailingWhitespace = false)
    void nestsAThousandDeep(String open, String close) throws Exception {
        assertThat(onLargeStack(open.repeat(1_000) + "1" + close.repeat(1_000))).isEqualTo("accepted");
        assertThat(onLargeStack(open.repeat(1_001) + "1" + close.repeat(1_001))).contains("1,000 levels");
    }

    @ParameterizedTest
    @ValueSource(strings = {" + a", ".0", "[1]"})
    void chainsTenThousandOperations(String link) throws Exception {
        assertThat(onLargeStack("a" + link.repeat(9_999))).isEqualTo("accepted");
        assertThat(onLargeStack("a" + link.repeat(10_001))).contains("10,000 operations");
    }

    @Test
    void aShortTextNeedsNoLargeStack() {
        assertThat(printed("+".repeat(242) + "a")).isEqualTo("a");
        assertThat(refusal("select " + "[".repeat(243)).number()).isEqualTo(308);
    }

    @Test
    void refusesTooMuchText() {
        assertThat(refusal("select 1" + " ".repeat(64 << 20))).hasMessageContaining("67,108,864 characters");
        assertThat(refusal("select f(1" + ",1".repeat(500_000) + ")")).hasMessageContaining("1,000,000 tokens");
        assertThat(refusal("select <[0:0" + ",0:0".repeat(32) + "] 1>")).hasMessageContaining("32 axes");
        assertThat(refusal("select <[0:0] {1" + ",1".repeat(65_536) + "}>")).hasMessageContaining("65,536 bands");
    }

    @Test
    void readsAMillionCells() {
        String text = "<[1:1000,1:1000]" + "1,".repeat(999_999) + "7>";
        Channel cells =
                ((Expression.ArrayLiteral) expression(text)).cells().load().channel(0);
        assertThat(IntStream.range(0, cells.length()).mapToLong(cells::get).sum())
                .isEqualTo(1_000_006);
    }

    /** Lookahead that grew with the text would make parsing quadratic, and fill the shared cache of predictions. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "select (v) - @",
                "select (Pixel) - @",
                "select -not a = @ is not null and @",
                "select a is not @",
                "select a[f(@), g(@)]",
                "select 1 + marray x in @ values @ overlay @",
                "select sort @ along 0 as i by @ : @",
                "select case @ when @ then @ else @ end",
                "select concat clip(@, linestring((@) 1)) with coordinates with @ along 0 + @",
                "select clip + @ from c index where @",
                "update c set index assign @ from d where @",
                "update c index d_index where @"
            })
    void neverLooksFarAhead(String statement) {
        GuardedParser parser = new GuardedParser(
                statement.replace("@", "a[0].b * -c + ".repeat(10) + "d"), "Pixel"::equals, TextLimits.DEFAULT);
        parser.setProfile(true);
        parser.request();
        assertThat(parser.getParseInfo().getDecisionInfo()).allMatch(decision -> decision.SLL_MaxLook <= 5);
    }

    private static String onLargeStack(String expression) throws InterruptedException, ExecutionException {
        FutureTask<String> outcome = new FutureTask<>(() -> {
            try {
                expression(expression);
                return "accepted";
            } catch (RasqlException refusal) {
                return refusal.getMessage();
            }
        });
        new Thread(null, outcome, "parser", 512L << 20).start();
        return outcome.get();
    }
}
