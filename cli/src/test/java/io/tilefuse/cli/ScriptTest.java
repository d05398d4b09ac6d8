package io.tilefuse.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The shell on a pipe. {@code checks/shell} uses it on a terminal. */
class ScriptTest {
    @TempDir
    Path folder;

    private CommandOutcome run(byte[] script) {
        return CommandOutcome.reading(script, "--db", folder.resolve("db").toString());
    }

    private CommandOutcome run(String script) {
        return run(script.getBytes(UTF_8));
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void aScriptRunsUntilItsFirstError(String lineEnd) {
        CommandOutcome outcome = run("""
                \uFEFF-- It's a "comment; so is this
                \\engine interpreter
                select <[0:1,0:1] 1, 2;
                                  3, 4> * 2; select 1 < 2;;
                select encode(<[0:1] 1, 2>, "csv", "{\\"formatParameters\\": {\\"valueSeparator\\": \\";\\"}}"); // ;
                select
                  div(1, 0);
                select 99;
                """.replace("\n", lineEnd));
        assertThat(outcome.out()).isEqualTo("2, 4\n6, 8\nt\n1;2\n");
        assertThat(outcome.err()).contains("error 433", "line 6");
        assertThat(outcome.exitCode()).isEqualTo(255);
    }

    @Test
    void anOpenTransactionIsNeverLostInSilence() {
        CommandOutcome open = run("create collection kept GreySet; begin; create collection lost GreySet;");
        assertThat(open.err()).contains("rolled back");
        assertThat(open.exitCode()).isEqualTo(255);
        assertThat(run("select c from RAS_COLLECTIONNAMES as c")).isEqualTo(new CommandOutcome(0, "kept\n", ""));
    }

    @Test
    void aScriptSeesViewsAsTextAndWhatWasStoredApartFromItsResults() {
        assertThat(run("create view v as select <[0:0] 7>; select v into w from v; select t from RAS_VIEWS as t;"))
                .isEqualTo(new CommandOutcome(
                        0, "CREATE VIEW v AS select <[0:0] 7>\n", "Created w with 1 array: [0:0] of long.\n"));
    }

    @Test
    void filesGoOutAndComeIn() throws IOException {
        CommandOutcome outcome = run("""
                \\out "DIR/a b.png"
                select encode(<[0:0,0:1] 7c, 9c>, "png");
                \\file "DIR/a b.png";
                select decode($1) into pictures;
                \\o DIR/sum.txt
                select add_cells(p) from pictures as p;
                \\timing
                select p from pictures as p;
                \\out DIR/unencoded.png
                select p from pictures as p;
                """.replace("DIR", folder.toString()));
        assertThat(outcome.out()).isEqualTo("7, 9\n");
        assertThat(Files.readString(folder.resolve("sum.txt"))).isEqualTo("16\n");
        assertThat(outcome.err()).contains("Time: ", "raw cells", "line 10");
        assertThat(folder.resolve("unencoded.png")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            \\nope            | no command \\nope
            \\engine turbo    | interpreter
            \\file absent.png | no such file
            \\describe absent | absent
            select "open;     | error 3
            """)
    void aMistakeIsExplained(String script, String message) {
        CommandOutcome outcome = run(script);
        assertThat(outcome.err()).contains(message).doesNotContain("\tat ");
        assertThat(outcome.exitCode()).isEqualTo(255);
    }

    @Test
    void anotherEncodingIsNamedAsTheCause() {
        assertThat(run("select 1;".getBytes(StandardCharsets.UTF_16)).err()).contains("UTF-8");
    }

    @ParameterizedTest
    @ValueSource(strings = {"exit", "QUIT;\nselect 2;", "\\q\nselect 2;"})
    void aScriptMayLeaveAsAPersonDoes(String ending) {
        assertThat(run("select 1;\n" + ending)).isEqualTo(new CommandOutcome(0, "1\n", ""));
    }

    @Test
    void aScriptGivenAsDataIsNotPassedOverInSilence() throws IOException {
        Path script = Files.writeString(folder.resolve("script.rasql"), "select 1;");
        CommandOutcome outcome = CommandOutcome.of("--db", folder.resolve("db").toString(), "-f", script.toString());
        assertThat(outcome.err()).contains("rasql < FILE");
        assertThat(outcome.exitCode()).isEqualTo(255);
    }
}
