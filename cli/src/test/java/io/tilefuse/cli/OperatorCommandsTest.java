package io.tilefuse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.cli.serve.LimitOptions;
import io.tilefuse.cli.terminal.ExitCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

/** What {@code rasql serve} and {@code rasql user} make of their options. */
class OperatorCommandsTest {
    @TempDir
    Path folder;

    @Test
    void limitsAreReadInTheirUnits() {
        LimitOptions limits = CommandLine.populateCommand(
                new LimitOptions(),
                "--cache=1.5GiB",
                "--work-memory=64m",
                "--max-result-cells=1e9",
                "--time-limit=2h",
                "--stop-timeout=250ms",
                "--transaction-timeout=90");
        assertThat(limits.engine().cacheBytes()).isEqualTo(3L << 29);
        assertThat(limits.engine().workBytes()).isEqualTo(64 << 20);
        assertThat(limits.engine().maxResultCells()).isEqualTo(1_000_000_000);
        assertThat(limits.engine().timeLimit()).contains(Duration.ofHours(2));
        assertThat(limits.engine().transactionTimeout()).isEqualTo(Duration.ofSeconds(90));
        assertThat(limits.server().stopTimeout()).isEqualTo(Duration.ofMillis(250));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            serve --cache lots                        | --cache lots: it must be a size
            serve --threads 1.5                       | a whole number
            serve --max-requests 0                    | more than zero
            serve --max-upload 1e30                   | too large
            serve --max-nesting 1e6                   | at most 10000
            serve --time-limit soon                   | such as 30s
            serve --allow-origin maps.example         | is not an origin
            serve --tls-key key.pem                   | give either --tls-cert
            serve --tls-cert no-such.pem              | no-such.pem
            user add a:b --password x                 | a user's name has
            user add ops --password x --role admin    | read-only or read-write
            user add ops --password=                  | a password has from 1
            user remove nobody                        | there is no database in
            user list                                 | there is no database in
            """)
    void aMistakeIsNamed(String arguments, String message) {
        CommandOutcome outcome = rasql(arguments);
        assertThat(outcome.exitCode()).isEqualTo(ExitCode.FAILURE);
        assertThat(outcome.err()).contains(message).doesNotContain("\tat ");
    }

    @Test
    void usersAreKeptInTheFolder() {
        rasql("user add ops --password x");
        assertThat(rasql("user add ops --password y --role read-write").err()).contains("--replace");
        assertThat(rasql("user list").out()).isEqualTo("ops\tread-only\n");
        assertThat(rasql("user remove nobody").err()).contains("there is no user nobody");
        assertThat(rasql("user remove ops").out()).contains("No user is left");
    }

    @Test
    void theManualHasEveryOptionOfServe() throws IOException {
        List<String> options = Pattern.compile("--[a-z-]+")
                .matcher(CommandOutcome.of("serve", "--help").out())
                .results()
                .map(MatchResult::group)
                .filter(option -> !option.equals("--help"))
                .toList();
        assertThat(options).contains("--queue");
        assertThat(Files.readString(Path.of("../docs/operating.md"))).contains(options);
    }

    private CommandOutcome rasql(String words) {
        return CommandOutcome.of(Stream.concat(Stream.of(words.split(" ")), Stream.of("--db", folder.toString()))
                .toArray(String[]::new));
    }
}
