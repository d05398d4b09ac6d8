package io.tilefuse.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.Control;
import io.tilefuse.api.Result;
import io.tilefuse.api.Upload;
import io.tilefuse.cli.connection.TargetDatabase;
import io.tilefuse.cli.output.DescriptionText;
import io.tilefuse.client.HttpCall;
import io.tilefuse.client.Login;
import io.tilefuse.client.RemoteDatabase;
import io.tilefuse.engine.Database;
import io.tilefuse.protocol.Protocol;
import io.tilefuse.server.Server;
import io.tilefuse.server.ServerSettings;
import io.tilefuse.server.http.Json;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code import}, {@code export}, {@code list} and {@code describe}, on a folder and through a server. */
class FileCommandsTest {
    private static final String PATTERN = "rain_{time:yyyyMMdd}.csv";

    @TempDir
    Path folder;

    private String days = "";
    private List<String> place = List.of();

    @BeforeEach
    void writeDays() throws IOException {
        days = Files.createDirectory(folder.resolve("days")).toString();
        for (int day = 1; day <= 4; day++) {
            Files.writeString(Path.of(days, "rain_2004030" + day + ".csv"), day + ",20,30\n40,50,60\n");
        }
        place = List.of("--db", file("db"));
    }

    @Test
    void joinsExportsByTheTimesInThem() {
        succeeds("import", "rain", days, "--pattern", PATTERN);
        succeeds("export", "-q", "select r[2:3,*:*,*:*] from rain as r", file("late.zarr"));
        succeeds("export", "-q", "select r[0:2,*:*,*:*] from rain as r;", file("early.zarr"));

        succeeds("import", "copy", file("late.zarr"));
        assertThat(succeeds("import", "copy", file("late.zarr"), file("early.zarr")))
                .startsWith("1 file added, 0 replaced, 1 skipped.");

        assertThat(succeeds("describe", "copy")).contains("[0:3,0:1,0:2]", "2004-03-01 to 2004-03-04, step 1 day");
        assertThat(succeeds("--quiet", "--out", "string", "-q", "select encode(c[*:*,0,0], \"json\") from copy as c"))
                .contains("[1,2,3,4]");
        assertThat(succeeds("list").lines()).hasSize(3);
    }

    @Test
    void leavesTheOldFileWhenAnExportFails() throws IOException {
        Path old =
                Files.writeString(Files.createDirectory(folder.resolve("out")).resolve("a.npy"), "old");
        String failing = "select marray x in [0:999] values 1 / (x[0] - 900) + div(1, x[0] - 900)";

        assertThat(run("export", "-q", failing, old.toString()).err()).contains("zero");
        assertThat(run("export", "-q", failing, file("out/a.zarr")).err()).contains("zero");
        assertThat(run("export", "-q", failing, file("out/a.doc")).err()).contains("tells no format");

        assertThat(old).hasContent("old");
        assertThat(folder.resolve("out").toFile().list()).containsExactly("a.npy");
    }

    @Test
    void replacesOnlyAnEarlierExportOfTheSameVariables() throws IOException {
        succeeds("import", "rain", days, "--pattern", PATTERN);
        Path store = folder.resolve("a.zarr");
        succeeds("export", "-q", "select {r, r, r} from rain as r", store.toString());
        assertThat(run("export", "-q", "select {r, r} from rain as r", store.toString())
                        .err())
                .contains("that would delete band_2, which");
        assertThat(store.resolve("band_2/.zarray")).exists();

        String again = "select {r, r, r}[0,*:*,*:*] from rain as r";
        for (String name : List.of("notes.txt", "band_0/notes.txt")) {
            Path notes = Files.writeString(store.resolve(name), "mine");
            assertThat(run("export", "-q", again, store.toString()).err()).contains("that would delete " + name);
            Files.delete(notes);
        }
        assertThat(store.resolve("time")).exists();
        Files.setPosixFilePermissions(store, PosixFilePermissions.fromString("rwx------"));
        succeeds("export", "-q", again, store.toString());
        assertThat(store.resolve("band_0/0.0")).exists();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(store)))
                .isEqualTo("rwx------");
    }

    @Test
    void clearsAwayWhatAKilledExportLeftAndPutsBackWhatItHadMoved() throws IOException {
        Path out = folder.resolve("out");
        Files.createDirectories(out.resolve(".rasql-1/new"));
        Files.createFile(out.resolve(".rasql-1/lock"));
        Files.writeString(
                Files.createDirectories(out.resolve(".rasql-1/old/a.zarr")).resolve(".zgroup"), "older");
        Files.createDirectories(out.resolve(".rasql-2/new"));
        try (FileChannel live =
                FileChannel.open(Files.createFile(out.resolve(".rasql-2/lock")), StandardOpenOption.WRITE)) {
            live.lock();
            succeeds("export", "-q", "select [1, 2]", file("out/b.npy"));
        }
        assertThat(out.toFile().list()).containsExactlyInAnyOrder(".rasql-2", "a.zarr", "b.npy");
        assertThat(out.resolve("a.zarr/.zgroup")).hasContent("older");
    }

    @Test
    void makesNoDatabaseOfAMisspeltName() {
        assertThat(run("list").err()).contains("there is no database in");
        assertThat(run("describe", "rain").err()).contains("there is no database in");

        assertThat(folder.resolve("db")).doesNotExist();
    }

    @Test
    void worksThroughAServer() throws IOException {
        try (Database database = Database.open(folder.resolve("db"));
                Server server = Server.start(database, ServerSettings.defaults().withPort(0))) {
            server.announceIn(folder.resolve("db"));
            succeeds("import", "inPlace", days, "--pattern", PATTERN);
            succeeds("export", "-q", "select c from inPlace as c", file("all.zarr"));

            place = List.of("--port", Integer.toString(server.port()));
            assertThat(succeeds("import", "inPlace", days, "--pattern", "days/" + PATTERN))
                    .startsWith("0 files added, 0 replaced, 4 skipped.");
            succeeds("import", "sent", file("all.zarr"));
            assertThat(exportError("select c from nowhere as c"))
                    .contains("column 15", "Choose from")
                    .doesNotContain("encode");
            assertThat(succeeds("describe", "sent"))
                    .isEqualTo(DescriptionText.of(database.describe("sent")))
                    .contains("[0:3,0:1,0:2]");
            assertThat(succeeds("list")).contains("inPlace", "sent");

            Files.writeString(folder.resolve("bad.npy"), "not an array");
            assertThat(run("import", "bad", file("bad.npy")).err())
                    .contains("bad.npy")
                    .doesNotContain("tilefuse-import-");
        }
    }

    @Test
    void sendsStacItemsWithTheirAssetsAndTheOptionsOfAMosaic() throws IOException {
        String item =
                "{'type':'Feature','properties':{'datetime':'2004-03-01T00:00:00Z'},'assets':{'rain':{'href':'%s'}}}";
        String both =
                item.formatted("days/rain_20040301.csv") + "," + item.formatted(Path.of(days, "rain_20040302.csv"));
        Files.writeString(
                folder.resolve("items.json"),
                ("{'type':'FeatureCollection','features':[" + both + "]}").replace('\'', '"'));
        assertThat(succeeds("describe", file("items.json"), "--variable", "rain", "--overlap", "last"))
                .contains("[0:0,0:1,0:2]");
        try (Database database = Database.open(folder.resolve("db"));
                Server server = Server.start(database, ServerSettings.defaults().withPort(0))) {
            place = List.of("--port", Integer.toString(server.port()));
            assertThat(run("import", "rain", file("items.json"), "--variable", "rain")
                            .err())
                    .contains("different cells", "--overlap last");
            succeeds("import", "rain", file("items.json"), "--variable", "rain", "--overlap", "last");
            try (Result result = database.execute("select r[0,0,0] from rain as r")) {
                assertThat(result.get(0).text()).isEqualTo("2");
            }
        }
    }

    @Test
    void takesNoNameThatLeavesTheUploads() throws IOException {
        try (Database database = Database.open(folder.resolve("db"));
                Server server = Server.start(database, ServerSettings.defaults().withPort(0));
                TargetDatabase.Remote target = new TargetDatabase.Remote(
                        RemoteDatabase.connect(Login.to(server.url().getHost(), server.port())), false)) {
            Upload table = Upload.of("1,2\n".getBytes(StandardCharsets.UTF_8));
            Function<HttpCall, String> send =
                    call -> target.server().run(call.with(Protocol.COLLECTION, "c"), new Control());

            assertThatThrownBy(() -> send.apply(
                            HttpCall.post(Protocol.IMPORT_PATH).with(Protocol.PATHS, Json.write(List.of(days)))))
                    .hasMessageContaining("--data-dir");
            assertThatThrownBy(
                            () -> send.apply(HttpCall.post(Protocol.IMPORT_PATH).withFile("../a.csv", table)))
                    .hasMessageContaining("inside a folder");
            assertThat(send.apply(HttpCall.post(Protocol.IMPORT_PATH).withFile("a.csv", table)))
                    .contains("\"added\":1");
        }
    }

    @Test
    void aQueryOverFilesAloneCreatesNoDatabase() {
        String source = "files(\"" + days + "\", pattern(\"" + PATTERN + "\"))";
        String sum = "select add_cells(r[*:*,0,0]) from " + source + " as r";

        assertThat(succeeds("--out", "string", "-q", sum)).contains(": 10").doesNotContain("Opening");
        succeeds("export", "-q", "select r from " + source + " as r", file("all.nc"));
        assertThat(succeeds("describe", file("all.nc"))).contains("[0:3,0:1,0:2]", "2004-03-01 to 2004-03-04");
        assertThat(succeeds("describe", days, "--pattern", PATTERN)).contains("in 4 files", "step 1 day");
        assertThat(succeeds("describe", days)).contains("do not make one array", "rain_20040304.csv: [0:1,0:2]");
        assertThat(run("-q", "select r from days/*.csv as r").err()).contains("double quotes");
        assertThat(script(sum + ";\n\\list\n\\d " + file("all.nc")))
                .startsWith("10\n")
                .contains("step 1 day");
        assertThat(folder.resolve("db")).doesNotExist();

        assertThat(script(sum + "; select r into copy from " + source + " as r; " + sum + ";"))
                .isEqualTo("10\n10\n");
        assertThat(succeeds("list")).contains("copy");
    }

    @Test
    void besideItsServerTheOwnerReadsWhatItCan() throws IOException {
        String relative = Path.of("").toAbsolutePath().relativize(Path.of(days)).toString();
        String both = "select add_cells(l + r) from linked as l, \"" + relative + "/*01.csv\" as r";
        try (Database database = Database.open(folder.resolve("db"));
                Server server = Server.start(database, ServerSettings.defaults().withPort(0))) {
            server.announceIn(folder.resolve("db"));
            succeeds("import", "--link", "linked", relative + "/*02.csv");
            assertThat(succeeds("--quiet", "--out", "string", "-q", both)).isEqualTo("403\n");
            assertThat(succeeds("describe", "linked")).contains("in 1 file");

            place = List.of("--server", server.url().toString());
            assertThat(succeeds("list")).contains("(linked)");
            assertThat(run("-q", "select add_cells(l) from linked as l", "--out", "string")
                            .err())
                    .contains("10007");
            assertThat(run("describe", days).err()).contains("10007");
        }
    }

    private String script(String text) {
        CommandOutcome outcome = CommandOutcome.reading(text.getBytes(StandardCharsets.UTF_8), "--db", file("db"));
        assertThat(outcome.exitCode()).as(outcome.err()).isZero();
        return outcome.out();
    }

    private String file(String name) {
        return folder.resolve(name).toString();
    }

    private CommandOutcome run(String... arguments) {
        return CommandOutcome.of(
                Stream.concat(Stream.of(arguments), place.stream()).toArray(String[]::new));
    }

    private String succeeds(String... arguments) {
        CommandOutcome outcome = run(arguments);
        assertThat(outcome.exitCode()).as(outcome.err()).isZero();
        return outcome.out();
    }

    @Test
    void anExportsErrorsPointIntoTheQueryAsItWasWritten() {
        assertThat(exportError("select c.x + nothing from nowhere as c"))
                .contains("line 1, column 27", "\n  select c.x + nothing from");
        assertThat(exportError("select\n  1 + nothing")).contains("line 2, column 7");
        assertThat(exportError("select 1 +")).contains("line 1, column 11", "expected an expression");
        assertThat(exportError("select marray x in [0:1] values 1"))
                .contains("2 axes")
                .doesNotContain("column");
    }

    private String exportError(String query) {
        return run("export", "-q", query, file("a.tif")).err();
    }
}
