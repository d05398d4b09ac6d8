package io.tilefuse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.cli.terminal.ExitCode;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NewerDatabaseTest {
    @TempDir
    Path folder;

    @Test
    void everyCommandRefusesItAndLeavesEachByte() throws IOException {
        Path database = folder.resolve("db");
        String backup = folder.resolve("backup").toString();
        String table =
                Files.writeString(folder.resolve("table.csv"), "1,2\n3,4\n").toString();
        assertThat(CommandOutcome.of("import", "--db", database.toString(), "c", table)
                        .exitCode())
                .isZero();
        assertThat(CommandOutcome.of("backup", "--db", database.toString(), backup)
                        .exitCode())
                .isZero();
        Files.writeString(database.resolve("tilefuse.format"), "Tilefuse database, format 999\n");
        Map<Path, String> before = contents(database);

        for (List<String> command : List.of(
                List.of("-q", "select 1"),
                List.of("-q", "drop collection c"),
                List.of("import", "d", table),
                List.of("list"),
                List.of("serve", "--port", "0"),
                List.of("user", "add", "reader", "--password", "secret"),
                List.of("check"),
                List.of("backup", backup),
                List.of("restore", backup),
                List.of("compact"))) {
            CommandOutcome outcome =
                    CommandOutcome.of(Stream.concat(command.stream(), Stream.of("--db", database.toString()))
                            .toArray(String[]::new));

            assertThat(outcome.err()).as("%s", command).contains("format 999", "a later one");
            assertThat(outcome.exitCode()).isEqualTo(ExitCode.FAILURE);
            assertThat(contents(database)).as("after %s", command).isEqualTo(before);
        }
    }

    private static Map<Path, String> contents(Path database) throws IOException {
        Map<Path, String> contents = new TreeMap<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(database)) {
            for (Path file : files) {
                contents.put(
                        file,
                        Files.getLastModifiedTime(file) + " " + HexFormat.of().formatHex(Files.readAllBytes(file)));
            }
        }
        return contents;
    }
}
