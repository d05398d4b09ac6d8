package io.tilefuse.cli.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.Control;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class ProgressLineTest {
    private static String shown(boolean interactive, int... percents) {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Terminal terminal =
                new Terminal(InputStream.nullInputStream(), OutputStream.nullOutputStream(), err, interactive);
        ProgressLine line = new ProgressLine(terminal, "Importing", new Control());
        Arrays.stream(percents).forEach(line::show);
        line.close();
        line.show(100); // as a timer may, having lost the race with the end
        return err.toString(StandardCharsets.UTF_8);
    }

    @Test
    void aLogGetsALineForEachTenth() {
        assertThat(shown(false, 3, 12, 19, 8, 47)).isEqualTo("Importing: 12%\nImporting: 47%\n");
    }

    @Test
    void aPersonGetsOneBarThatIsWipedAtTheEnd() {
        assertThat(shown(true, 0, 40).replaceAll("\\d+ s", "").split("\033\\[K"))
                .containsExactly(
                        "\rImporting " + "░".repeat(25) + "   0%  ",
                        "\rImporting " + "█".repeat(10) + "░".repeat(15) + "  40%  ",
                        "\r");
    }

    @Test
    void aQuickCommandShowsNothing() {
        assertThat(shown(true)).isEmpty();
    }
}
