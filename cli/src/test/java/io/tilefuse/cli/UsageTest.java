package io.tilefuse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UsageTest {
    @Test
    void helpHasRasdamansExitCode() {
        CommandOutcome outcome = CommandOutcome.of("--help");
        assertThat(outcome.out()).contains("--mdddomain", "rasql_%d", "serve", "demo");
        assertThat(outcome.exitCode()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --db DB --out file                      | needs a query
            --db DB --qeury x                       | See rasql --help
            --db DB -q select 1                     | goes in quotes after -q
            imprt                                   | Did you mean import
            --db DB -q x --out strng                | STRING
            --db DB -q x -q y                       | two different values
            --db DB -q x --queryfile DB             | either --query or --queryfile
            --db DB --queryfile DB                  | no such file
            --db DB -q x -f DB                      | no such file
            --db DB -q x -f .                       | it is a folder
            --db DB -q x --mddtype GreyImage        | need --mdddomain too
            --db DB -q x -s localhost               | either --db
            -q x -s localhost:70000 -p 70001        | but --port names 70001
            -q x -p 70000                           | no port 70000
            --db postgres://me:secret@host/db -q x  | jdbc:postgresql://HOST
            --db DB serve                           | put the options after the word serve
            --db DB -q x --spark local              | needs a database in PostgreSQL
            serve --db DB --spark-min-bytes 1T      | needs --spark
            serve --db DB --spark local             | is an embedded one
            -q x -p 7001 --spark local              | Give --spark to rasql serve
            --db DB -q x --spark-min-bytes 0        | needs --spark
            serve --db DB --host 0.0.0.0            | not a loopback address
            serve --db DB --data-dir DB             | is not a folder
            """)
    void aWrongCommandIsExplainedAndMakesNoDatabase(String command, String message, @TempDir Path folder) {
        String database = folder.resolve("db").toString();
        CommandOutcome outcome = CommandOutcome.of(Stream.of(command.split(" "))
                .map(word -> word.replace("DB", database))
                .toArray(String[]::new));
        assertThat(outcome.err()).startsWith("rasql: ").contains(message).doesNotContain("\tat ");
        assertThat(outcome.exitCode()).isEqualTo(255);
        assertThat(folder).isEmptyDirectory();
    }
}
