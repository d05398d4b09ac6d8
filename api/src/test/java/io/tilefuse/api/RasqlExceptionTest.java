package io.tilefuse.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.support.Position;
import io.tilefuse.api.support.Suggestions;
import java.util.List;
import org.junit.jupiter.api.Test;

class RasqlExceptionTest {
    private final RasqlException error = ErrorCode.UNKNOWN_VARIABLE.error("there is no variable %s", "b");

    @Test
    void showsTheLineACaretAndTheAdvice() {
        RasqlException placed =
                error.advise("Did you mean a?").at(new Position(2, 6)).at(new Position(1, 1));
        assertThat(placed.quoting("select\r\n\t1 + b")).hasMessage("""
                error 357 at line 2, column 6: there is no variable b
                   1 + b
                       ^
                  Did you mean a?""");
    }

    @Test
    void showsOnlyTheNeighbourhoodOfAPlaceInALongLine() {
        List<String> lines = error.at(new Position(1, 501))
                .quoting("x".repeat(500) + "b" + "y".repeat(500))
                .getMessage()
                .lines()
                .toList();
        assertThat(lines.get(1)).hasSizeLessThan(130).startsWith("  ...x").endsWith("y...");
        assertThat(lines.get(2).indexOf('^')).isEqualTo(lines.get(1).indexOf('b'));
    }

    @Test
    void suggestsANearNameOrListsThemAll() {
        assertThat(Suggestions.forName("Gren", List.of("red", "green"))).isEqualTo("Did you mean green?");
        assertThat(Suggestions.forName("alpha", List.of("red", "green"))).isEqualTo("Choose from: red, green.");
    }
}
