package io.tilefuse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.engine.Database;
import io.tilefuse.server.Server;
import io.tilefuse.server.ServerSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Every case runs on a folder and on a server, which must print the same. */
@ParameterizedClass
@EnumSource(QueryCommandTest.Place.class)
class QueryCommandTest {
    enum Place {
        FOLDER,
        SERVER
    }

    private static Path databaseFolder;
    private static Database served;
    private static Server server;

    @Parameter
    Place place;

    @TempDir
    Path folder;

    @BeforeAll
    static void fill(@TempDir Path root) throws IOException {
        databaseFolder = root.resolve("embedded");
        served = Database.open(root.resolve("served"));
        try (Database embedded = Database.open(databaseFolder)) {
            for (Database database : List.of(embedded, served)) {
                database.execute("create collection pair GreySet1").close();
                database.execute("insert into pair values <[0:1] 65c, 10c>").close();
                database.execute("insert into pair values <[0:1] 66c, 0c>").close();
            }
        }
        server = Server.start(served, ServerSettings.defaults().withPort(0));
    }

    @AfterAll
    static void stop() {
        server.close();
        served.close();
    }

    private Stream<String> where() {
        return place == Place.FOLDER
                ? Stream.of("--db", databaseFolder.toString())
                : Stream.of("-s", "127.0.0.1", "-p", Integer.toString(server.port()));
    }

    private CommandOutcome rasql(String... arguments) {
        return CommandOutcome.of(Stream.concat(where(), Stream.of(arguments)).toArray(String[]::new));
    }

    private CommandOutcome subcommand(String... arguments) {
        return CommandOutcome.of(Stream.concat(Stream.of(arguments), where()).toArray(String[]::new));
    }

    private CommandOutcome save(String query, String template) {
        return rasql("-q", query, "--out", "file", "--outfile", folder + "/" + template);
    }

    private List<String> savedFiles() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    @Test
    void selectIntoSaysWhatItDid() {
        assertThat(rasql("-q", "select pair into said from pair").err())
                .isEqualTo("Created said with 2 arrays, the first [0:1] of char.\n");
        assertThat(rasql("-q", "select <[0:2] 1c, 2c, 3c> into said").err())
                .isEqualTo("Added 1 array to the 2 of said: [0:2] of char.\n");
        assertThat(rasql("-q", "select <[0:0] 1f> into said replace").err())
                .isEqualTo("Replaced 3 arrays of said with 1 array: [0:0] of float.\n");
        assertThat(rasql("--quiet", "-q", "select <[0:0] 1f> into said").err()).isEmpty();
        rasql("-q", "drop collection said");
    }

    @Test
    void aViewIsListedDescribedAndExported() throws IOException {
        rasql("-q", "create view later as select p + 1c as code units \"1\" from pair as p where p[1] = 0");
        assertThat(subcommand("list").out()).containsPattern("later +view");
        assertThat(subcommand("describe", "later").out())
                .contains("later: a view of 1 array of ushort", "where p[1] = 0", "code:units")
                .doesNotContain("tiling");
        Path file = folder.resolve("later.csv");
        assertThat(subcommand("export", "-q", "select later from later", file.toString())
                        .err())
                .isEmpty();
        assertThat(Files.readString(file)).contains("67");
        rasql("-q", "drop view later");
    }

    @Test
    void printsRasdamansLines() {
        CommandOutcome outcome =
                rasql("-q", "select p[0] from pair as p", "--out", "string", "--user", "u", "--passwd", "serve");
        assertThat(outcome.out()).matches("""
                rasql: rasdaman query tool .*\\.
                Opening database RASBASE at .*\\.\\.\\. ok\\.
                Executing retrieval query\\.\\.\\. ok\\.
                Query result collection has 2 element\\(s\\):
                  Result element 1: 65
                  Result element 2: 66
                rasql done\\.
                """);
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.exitCode()).isZero();
    }

    @Test
    void namesTheKindOfStatement() {
        assertThat(rasql("-q", "create collection made GreySet1", "--out", "string")
                        .out())
                .endsWith("Executing update query... ok.\nrasql done.\n");
        assertThat(rasql("-q", "insert into made values <[0:0] 1c>", "--content")
                        .out())
                .contains("Executing insert query... ok.")
                .containsPattern("Result element 1: \\d+\n");
    }

    @Test
    void showsArraysAsBytesHexOrRows() {
        String query = "select p from pair as p";
        assertThat(rasql("-q", query, "--out", "string").out()).contains("  Result object 2: B\0\n");
        assertThat(rasql("-q", query, "--out", "hex").out()).contains("  Result object 1: 41  a \n");
        assertThat(rasql("-q", query, "--out", "formatted", "--quiet").out()).matches("65\\D+10\n66\\D+0\n");
    }

    @Test
    void showsTheType() {
        assertThat(rasql("-q", "select p from pair as p", "--out", "hex", "--type")
                        .out())
                .containsOnlyOnce("\n  Element Type Schema...: marray< char >\n");
    }

    @Test
    void quietPrintsResultsAlone() {
        assertThat(rasql("--quiet", "--out", "string", "-q", "select sdom(p) from pair as p"))
                .isEqualTo(new CommandOutcome(0, "[0:1]\n[0:1]\n", ""));
        assertThat(rasql("--quiet", "--out", "string", "-q", "select p from pair as p where p[0] = 1"))
                .isEqualTo(new CommandOutcome(0, "", ""));
    }

    @Test
    void unseenResultsAreStillComputed() throws IOException {
        CommandOutcome unseen = rasql("-q", "select 1", "--outfile", folder + "/a");
        assertThat(unseen.out()).doesNotContain("Result");
        assertThat(unseen.err()).contains("--outfile needs --out file");
        assertThat(unseen.exitCode()).isZero();
        assertThat(savedFiles()).isEmpty();
        assertThat(rasql("-q", "select div(1c, p) from pair as p").exitCode()).isEqualTo(255);
    }

    @Test
    void aMistakeHasRasdamansPrefixAndOurCaret() {
        CommandOutcome outcome = rasql("-q", "select div(1, 0)", "--out", "string");
        assertThat(outcome.err())
                .startsWith("rasdaman error 433: at line 1, column 8: ")
                .contains("\n  select div(1, 0)\n         ^\n")
                .doesNotContain("\tat ");
        assertThat(outcome.out()).endsWith("\naborting transaction... ok.\nrasql done.\n");
        assertThat(outcome.exitCode()).isEqualTo(255);
    }

    @Test
    void savesEachResultUnderItsNumber() throws IOException {
        assertThat(save("select csv(p) from pair as p", "%s 100%%_%03d").out())
                .contains("  Result object 2: going into file " + folder + "/%s 100%_002.csv... ok.\n");
        save("select 1.5", "scalar");
        save("select sdom(<[0:0] 1c>)", "domain");
        save("select <[0:0] 1s>", "raw");
        assertThat(savedFiles()).hasSize(5);
        assertThat(folder.resolve("%s 100%_001.csv")).hasContent("65,10");
        assertThat(Files.readString(folder.resolve("scalar.txt"))).isEqualTo("1.5\n");
        assertThat(Files.readString(folder.resolve("domain.txt"))).isEqualTo("[0:0]");
        assertThat(folder.resolve("raw.unknown")).hasBinaryContent(new byte[] {1, 0});
    }

    @Test
    void resultsNeverOverwriteEachOther() throws IOException {
        assertThat(save("select p from pair as p", "same").err()).contains("Put %d in --outfile");
        assertThat(savedFiles()).isEmpty();
    }

    @Test
    void aFailureLeavesTheOldFileAndNoOther() throws IOException {
        Path old = Files.writeString(folder.resolve("a.unknown"), "old");
        CommandOutcome outcome = save("select marray x in [1:8000000] values div(1, x[0] - 8000000)", "a");
        assertThat(outcome.exitCode()).isEqualTo(255);
        assertThat(outcome.err()).doesNotContain("\tat ");
        assertThat(savedFiles()).containsExactly("a.unknown");
        assertThat(old).hasContent("old");
    }

    @Test
    void aMissingOutputFolderIsNamed() {
        assertThat(save("select 1", "absent/a").err()).endsWith("absent/a.txt: no such file or folder\n");
    }

    @Test
    void filesAreBoundInOrderAndMayBeRawCells() throws IOException {
        String first = Files.write(folder.resolve("1"), new byte[] {0, 1, 9, 0}).toString();
        String second =
                Files.write(folder.resolve("2"), new byte[] {1, 0, 2, 0}).toString();
        CommandOutcome outcome = rasql(
                "-q",
                "select csv($1 - $2)",
                "-f",
                first,
                "-f",
                second,
                "--mdddomain",
                "[0:1]",
                "--mddtype",
                "ShortString",
                "--engine",
                "interpreter",
                "--quiet",
                "--content");
        assertThat(outcome).isEqualTo(new CommandOutcome(0, "255,7\n", ""));
    }

    @Test
    void readsAQueryFileSavedOnWindows() throws IOException {
        Path file = Files.writeString(folder.resolve("q.rasql"), "\uFEFF-- a note\r\nselect\r\n  \"é\";\r\n");
        assertThat(rasql("--queryfile", file.toString(), "--quiet", "--content"))
                .isEqualTo(new CommandOutcome(0, "é\n", ""));
    }

    @Test
    void aQueryMayStartWithAComment() {
        assertThat(rasql("-q", "-- a note\nselect 1", "--quiet", "--content").out())
                .isEqualTo("1\n");
    }

    @Test
    void aServerMayBeNamedWithItsPort() {
        String address = "127.0.0.1:" + server.port();
        for (String name : List.of(address, "http://" + address + "/rasdaman/rasql")) {
            CommandOutcome outcome = CommandOutcome.of(
                    "-s", name, "--user", "u", "--passwd", "p", "-q", "select 6 * 7", "--quiet", "--out", "string");
            assertThat(outcome.out()).isEqualTo("42\n");
        }
    }

    @Test
    void aFileIsAGreyStringByDefault() throws IOException {
        String file = Files.write(folder.resolve("cells"), new byte[] {7, 8}).toString();

        assertThat(rasql("-q", "select $1[6]", "-f", file, "--mdddomain", "[5:6]", "--quiet", "--content")
                        .out())
                .isEqualTo("8\n");
        assertThat(rasql("-q", "select $1[0]", "-f", file, "--mddtype", "GreyString", "--quiet", "--content")
                        .out())
                .isEqualTo("7\n");
        assertThat(rasql("-q", "select $1", "-f", file, "--mdddomain", "[0:0,0:1]")
                        .err())
                .contains("with mddtype");
    }

    @Test
    void aParameterThatTheShellReplacedIsPointedOut() throws IOException {
        String file = Files.write(folder.resolve("cells"), new byte[] {7}).toString();

        assertThat(rasql("-q", "insert into pair values decode()", "-f", file).err())
                .contains("single quotes");
        assertThat(rasql("-q", "insert into pair values decode($1)", "-f", file).err())
                .contains("error 381")
                .doesNotContain("single quotes");
    }

    @Test
    void anOptionMayBeRepeatedWithItsValue() {
        assertThat(rasql("--quiet", "--out", "string", "-q", "select 1", "--out", "string", "--quiet"))
                .isEqualTo(new CommandOutcome(0, "1\n", ""));
    }
}
