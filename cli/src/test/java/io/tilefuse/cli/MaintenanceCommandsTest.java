package io.tilefuse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.Request;
import io.tilefuse.api.Upload;
import io.tilefuse.cli.terminal.ExitCode;
import io.tilefuse.engine.Database;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MaintenanceCommandsTest {
    @TempDir
    Path root;

    private CommandOutcome on(String database, String command, String... files) {
        Stream<String> paths = Stream.of(files).map(name -> root.resolve(name).toString());
        return CommandOutcome.of(
                Stream.concat(Stream.of(command, "--db", root.resolve(database).toString()), paths)
                        .toArray(String[]::new));
    }

    private void create() {
        try (Database database = Database.open(root.resolve("db"))) {
            database.execute("create collection words GreySet1").close();
            database.execute(Request.of("insert into words values $1 compression none")
                            .withArguments(
                                    List.of(Upload.of("the cells of a tile".getBytes(StandardCharsets.US_ASCII)))))
                    .close();
        }
    }

    private static void assertFails(CommandOutcome outcome, String message) {
        assertThat(outcome.exitCode()).isEqualTo(ExitCode.FAILURE);
        assertThat(outcome.out() + outcome.err()).contains(message).doesNotContain("\tat ");
    }

    @Test
    void backsUpRestoresAndCompacts() {
        create();
        assertThat(on("db", "backup", "saved").out()).startsWith("Wrote");
        assertThat(on("db", "backup", "saved").out()).startsWith("Wrote");
        assertThat(on("copy", "restore", "saved").out()).startsWith("Restored");
        assertThat(on("copy", "compact").out()).startsWith("Compacted");
        assertThat(on("copy", "check")).isEqualTo(on("db", "check"));
        assertThat(on("copy", "check").out()).contains("1 array and 1 tile").endsWith("ok.\n");
    }

    @Test
    void mistakesHarmNothing() throws IOException {
        create();
        Files.writeString(root.resolve("notes"), "mine");
        assertFails(on("misspelt", "check"), "there is no database in");
        assertFails(on("misspelt", "restore", "absent"), "cannot read the backup");
        assertThat(root.resolve("misspelt")).doesNotExist();
        assertFails(on("db", "backup", "notes"), "exists and is not a backup");
        assertThat(root.resolve("notes")).hasContent("mine");
        assertFails(on("db", "backup", "absent/saved"), "no such file or folder");
        assertFails(on("copy", "restore", "notes"), "this is not a Tilefuse backup");
        on("db", "backup", "saved");
        assertFails(on("db", "restore", "saved"), "Restore into a new one");
    }

    @Test
    void aFlippedBitInTheFileIsNamedAndSpoilsNoBackup() throws IOException {
        create();
        on("db", "backup", "saved");
        byte[] saved = Files.readAllBytes(root.resolve("saved"));
        Path file = root.resolve("db/tilefuse.mv.db");
        String bytes = Files.readString(file, StandardCharsets.ISO_8859_1);
        Files.writeString(file, bytes.replace("the cells", "the bells"), StandardCharsets.ISO_8859_1);

        String damage = "at [0:18] of array 513 is damaged";
        assertFails(on("db", "check"), damage);
        assertFails(on("db", "backup", "saved"), damage);
        assertThat(root.resolve("saved")).hasBinaryContent(saved);
        assertFails(CommandOutcome.of("--db", root.resolve("db").toString(), "-q", "select w from words as w"), damage);

        String mend = "update words as w set w[0:18] assign marray x in [0:18] values (char)x[0]";
        assertThat(CommandOutcome.of("--db", root.resolve("db").toString(), "-q", mend)
                        .err())
                .isEmpty();
        assertThat(on("db", "check").exitCode()).isEqualTo(ExitCode.SUCCESS);
    }
}
