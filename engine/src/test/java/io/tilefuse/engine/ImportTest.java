package io.tilefuse.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.Description;
import io.tilefuse.api.Import;
import io.tilefuse.api.ImportReport;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import io.tilefuse.engine.queries.ZarrFixture;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Imports random days of two models in random batches, and compares the cube with a map of what it should hold. */
class ImportTest {
    private static final String PATTERN = "{model}_{time:yyyy-MM-dd}.npy";
    private static final LocalDate START = LocalDate.of(2003, 12, 20);
    private static final List<String> TILINGS =
            List.of("regular [0:0,0:3,0:4,0:6]", "regular [0:1,0:0,0:31,0:31]", "regular [0:1,0:6,0:2,0:2]");
    private static final int ROUNDS = 10;

    private record Step(String model, LocalDate day) {}

    @TempDir
    Path folder;

    private final Map<Step, float[]> expected = new HashMap<>();

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void holdsWhatWasImportedLastWhateverTheOrder(int seed) throws IOException {
        Random random = new Random(seed);
        int rows = 1 + random.nextInt(12);
        int columns = 1 + random.nextInt(12);
        // With the odd seeds, open tiles do not fit in memory.
        Settings settings =
                seed % 2 == 0 ? Settings.defaults() : Settings.defaults().withQueryBytes(2048);
        for (int round = 0; round < ROUNDS; round++) {
            try (Fixture fixture = new Fixture(folder.resolve("db"), settings)) {
                importSome(
                        fixture,
                        random,
                        rows,
                        columns,
                        TILINGS.stream().skip(seed).findFirst());
                if (round % 4 == 3) {
                    LocalDate limit = days().get(random.nextInt(days().size()));
                    fixture.ask("delete from c along time before \"" + limit + "\"");
                    expected.keySet().removeIf(step -> step.day.isBefore(limit));
                }
                assertThat(cells(fixture)).as("round %d", round).isEqualTo(expectedCells(fixture, rows * columns));
            }
        }
    }

    private void importSome(Fixture fixture, Random random, int rows, int columns, Optional<String> tiling)
            throws IOException {
        List<Step> steps = Stream.generate(
                        () -> new Step(random.nextBoolean() ? "ACCESS" : "MRI", START.plusDays(random.nextInt(24))))
                .limit(1 + random.nextInt(12))
                .distinct()
                .toList();
        List<Path> files = new ArrayList<>();
        int added = 0;
        int replaced = 0;
        for (Step step : steps) {
            float[] cells = expected.get(step);
            if (cells == null || random.nextBoolean()) {
                added += cells == null ? 1 : 0;
                replaced += cells == null ? 0 : 1;
                cells = noise(random, rows * columns);
                expected.put(step, cells);
            }
            files.add(write(step.model + "_" + step.day + ".npy", rows, columns, cells));
        }
        Import plain = Import.of("c", files).withPattern(PATTERN);
        Import request = tiling.map(plain::withTiling).orElse(plain);
        if (replaced > 0) {
            List<String> before = cells(fixture);
            assertThatThrownBy(() -> fixture.database.importFiles(request)).hasMessageContaining("--replace");
            assertThat(cells(fixture)).isEqualTo(before);
        }
        ImportReport foreseen =
                fixture.database.importFiles(request.withReplace(true).withDryRun(true));
        ImportReport report = fixture.database.importFiles(request.withReplace(replaced > 0));
        assertThat(List.of(foreseen, report))
                .allSatisfy(each -> assertThat(each.domain()).isEqualTo(report.domain()));
        assertThat(List.of(report.added(), report.replaced(), report.skipped()))
                .isEqualTo(List.of(added, replaced, steps.size() - added - replaced))
                .isEqualTo(List.of(foreseen.added(), foreseen.replaced(), foreseen.skipped()));
    }

    /** The first cell is never missing, so that no step is all holes. */
    private static float[] noise(Random random, int count) {
        float[] cells = new float[count];
        for (int n = 0; n < count; n++) {
            cells[n] = n > 0 && random.nextInt(10) == 0 ? Float.NaN : random.nextInt(100_000);
        }
        return cells;
    }

    private List<LocalDate> days() {
        return expected.keySet().stream().map(Step::day).distinct().sorted().toList();
    }

    private List<String> expectedCells(Fixture fixture, int count) {
        // A model stays on its axis when its last day goes.
        List<String> models =
                fixture.database.describe("c").arrays().get(0).axes().get(0).labels();
        assertThat(models)
                .isSorted()
                .containsAll(expected.keySet().stream().map(Step::model).toList());
        List<String> cells = new ArrayList<>();
        for (String model : models) {
            for (LocalDate day : days()) {
                float[] own = expected.get(new Step(model, day));
                for (int n = 0; n < count; n++) {
                    cells.add(own == null || Float.isNaN(own[n]) ? "null" : Integer.toString((int) own[n]));
                }
            }
        }
        return cells;
    }

    private static List<String> cells(Fixture fixture) {
        try (Result result = fixture.database.execute(Request.of("select encode(c, \"json\") from c"))) {
            return Pattern.compile("null|[\\d.e+]+")
                    .matcher(new String(result.get(0).bytes(), StandardCharsets.UTF_8))
                    .results()
                    .map(cell -> cell.group().equals("null")
                            ? "null"
                            : Integer.toString((int) Double.parseDouble(cell.group())))
                    .toList();
        }
    }

    @Test
    void makesFieldsAndNumberedAxesOfNames() throws IOException {
        write("B10_850.npy", 1, 2, 1, 2);
        write("B2_850.npy", 1, 2, 3, 4);
        write("B2_1000.npy", 1, 2, 5, 6);
        try (Fixture fixture = new Fixture(folder.resolve(".db"), Settings.defaults())) {
            ImportReport report =
                    fixture.database.importFiles(Import.of("c", List.of(folder)).withPattern("{band}_{level}.npy"));

            assertThat(report.notes()).containsExactly("Combinations that have no file are holes: 1 of 4.");
            assertThat(fixture.database.describe("c").fieldNames()).containsExactly("B2", "B10");
            assertThat(fixture.ask("select add_cells(sel(c, level(1000)).B2) from c"))
                    .isEqualTo("11");
            assertThat(fixture.ask("select max_cells(sel(c, level(1000)).B10) from c"))
                    .isEqualTo("null");
        }
    }

    @Test
    void refusesWhatDoesNotFitAndChangesNothing() throws IOException {
        Path first = write("MRI_2004-02-28.npy", 1, 2, 1, 2);
        Path good = write("MRI_2004-02-29.npy", 1, 2, 3, 4);
        Path wide = write("MRI_2004-03-01.npy", 1, 3, 1, 2, 3);
        Path cut = write("MRI_2004-03-02.npy", 1, 2, 1);
        Path noDay = write("MRI_2004-02-30.npy", 1, 2, 1, 2);
        Path odd = write("notes.npy", 1, 2, 1, 2);
        try (Fixture fixture = new Fixture(folder.resolve("db"), Settings.defaults())) {
            fixture.database.importFiles(Import.of("c", List.of(first)).withPattern(PATTERN));

            Map.of(wide, "3 cells", cut, "cut", noDay, "2004-02-30", odd, "does not match the pattern")
                    .forEach((bad, cause) -> assertThatThrownBy(() -> fixture.database.importFiles(
                                    Import.of("c", List.of(good, bad)).withPattern(PATTERN)))
                            .isInstanceOf(RasqlException.class)
                            .hasMessageContainingAll(bad.toString(), cause));
            assertThatThrownBy(() -> fixture.database.importFiles(Import.of("d", List.of(first, good))))
                    .hasMessageContaining("--pattern");
            assertThatThrownBy(() -> fixture.ask("delete from c along time before \"2005\""))
                    .hasMessageContaining("every step");

            assertThat(cells(fixture)).containsExactly("1", "2");
            assertThat(fixture.database.collections())
                    .extracting(Description::name)
                    .containsExactly("c");
        }
    }

    private Path write(String name, int rows, int columns, float... cells) throws IOException {
        String header = "%-117s\n"
                .formatted("{'descr': '<f4', 'fortran_order': False, 'shape': (" + rows + ", " + columns + "), }");
        ByteBuffer file = ByteBuffer.allocate(128 + Float.BYTES * cells.length).order(ByteOrder.LITTLE_ENDIAN);
        file.put("\223NUMPY\1\0".getBytes(StandardCharsets.ISO_8859_1))
                .putShort((short) header.length())
                .put(header.getBytes(StandardCharsets.US_ASCII));
        file.asFloatBuffer().put(cells);
        return Files.write(folder.resolve(name), file.array());
    }

    @Test
    void namesFieldsSoThatAQueryCanSpellThem() throws IOException {
        write("1.npy", 1, 2, 1, 2);
        write("red-edge.npy", 1, 2, 3, 4);
        try (Fixture fixture = new Fixture(folder.resolve(".db"), Settings.defaults())) {
            fixture.database.importFiles(Import.of("c", List.of(folder)).withPattern("{band}.npy"));

            assertThat(fixture.ask("select add_cells(c.b1 * c.red_edge) from c"))
                    .isEqualTo("11");
        }
    }

    @Test
    void takesOneVariableOutOfAFolderOfManyAndTellsOfGaps() throws IOException {
        Path archive = Files.createDirectory(folder.resolve("archive"));
        try (Fixture fixture = new Fixture(folder.resolve("db"), Settings.defaults())) {
            for (String variable : List.of("pr", "tas")) {
                for (int start : List.of(0, 10)) {
                    Path store = archive.resolve(variable + start + ".zarr");
                    String days = IntStream.range(start, start + 4)
                            .mapToObj(Integer::toString)
                            .collect(Collectors.joining(" "));
                    new ZarrFixture(store)
                            .write(
                                    new byte[4 * Double.BYTES],
                                    List.of("time " + days + " | units days since 2004-01-01"));
                    Files.move(store.resolve("v"), store.resolve(variable));
                    Files.writeString(store.resolve(".zattrs"), "{\"title\": \"" + variable + start + "\"}");
                }
            }
            Import all = Import.of("c", List.of(archive));
            assertThatThrownBy(() -> fixture.database.importFiles(all))
                    .hasMessageContainingAll("the variable tas", "--variable");
            assertThatThrownBy(() -> fixture.database.importFiles(all.withVariables(List.of("tos"))))
                    .hasMessageContaining("no variable named 'tos'");
            assertThatThrownBy(() -> fixture.database.importFiles(all.withVariables(List.of("tas,pr"))))
                    .hasMessageContaining("separately");

            ImportReport report = fixture.database.importFiles(all.withVariables(List.of("tas")));

            assertThat(List.of(report.added(), report.skipped())).containsExactly(2, 0);
            assertThat(report.notes())
                    .containsExactly(
                            "Files without tas were left out: 2, such as " + archive.resolve("pr0.zarr") + ".",
                            "time has a gap between 2004-01-04 and 2004-01-11.");
            assertThat(fixture.database.describe("c").arrays().get(0).toString())
                    .contains("tas0");

            Files.writeString(archive.resolve("stations.csv"), "id,name\nG1,Ulm\n");
            Files.createFile(archive.resolve("tas20.nc.gz"));
            ImportReport again = fixture.database.importFiles(all);
            assertThat(List.of(again.added(), again.skipped())).containsExactly(0, 2);
            assertThat(again.notes())
                    .contains("Tables and pictures beside the other files were left out: 1, such as "
                            + archive.resolve("stations.csv") + ".")
                    .anyMatch(note -> note.contains("unpacked or converted") && note.contains("tas20.nc.gz"))
                    .containsAll(report.notes());
            Import rain = Import.of("c", List.of(archive.resolve("pr0.zarr")));
            assertThatThrownBy(() -> fixture.database.importFiles(rain))
                    .hasMessageContaining("the variable pr, but c has tas");
            assertThat(fixture.database
                            .importFiles(rain.withVariables(List.of("pr")))
                            .notes())
                    .contains("The variable pr joins an array that was made from tas.");
        }
    }

    @Test
    void readsTheUsualSpellingsOfADateInANameAndShowsANameThatFitsNone() throws IOException {
        write("a_2004.02.03.npy", 1, 1, 1);
        write("a_20040204T063000.npy", 1, 1, 2);
        Import all = Import.of("c", List.of(folder));
        try (Fixture fixture = new Fixture(folder.resolve(".db"), Settings.defaults())) {
            assertThatThrownBy(() -> fixture.database.importFiles(all.withPattern("b_{time}.npy")))
                    .hasMessageContaining("a_2004.02.03.npy");
            assertThatThrownBy(() -> fixture.database.importFiles(Import.of("c", List.of(folder.resolve("b_*.npy")))))
                    .hasMessageContaining("no file matches");
            fixture.database.importFiles(all.withPattern("a_{time}.npy"));

            assertThat(fixture.ask("select add_cells(sel(c, time(\"2004-02-04T06:30\"))) from c"))
                    .isEqualTo("2");
            assertThat(fixture.ask("select add_cells(sel(c, time(\"2004-02-03\"))) from c"))
                    .isEqualTo("1");
        }
    }

    @Test
    void joinsTheTablesOfStations() throws IOException {
        Files.writeString(folder.resolve("Ulm.csv"), "id,date,rain\nG1,20040203,1\nG1,20040204,2\n");
        Files.writeString(folder.resolve("Rome.csv"), "id,date,rain\nI7,20040204,30\n");
        try (Fixture fixture = new Fixture(folder.resolve(".db"), Settings.defaults())) {
            ImportReport report =
                    fixture.database.importFiles(Import.of("c", List.of(folder)).withPattern("{station}.csv"));
            assertThat(report.notes()).anyMatch(note -> note.contains("The column 'id'"));
            assertThat(cells(fixture)).containsExactly("null", "30", "1", "2");
            assertThatThrownBy(() -> fixture.database
                            .execute(Request.of("select encode(c[0,*:*], \"tiff\") from c"))
                            .close())
                    .hasMessageContaining("It has date 2.");
        }
    }
}
