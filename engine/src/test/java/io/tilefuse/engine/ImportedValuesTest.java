package io.tilefuse.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.Import;
import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Imports pictures with the files beside them, loose and in archives. Each holds the numbers 0, 2 and 4. */
class ImportedValuesTest {
    private static final String CELLS = "select encode(c, \"json\") from c";

    @TempDir
    Path folder;

    private Fixture fixture;

    @BeforeEach
    void open() {
        fixture = new Fixture(folder.resolve("db"), Settings.defaults());
    }

    @AfterEach
    void close() {
        fixture.close();
    }

    @Test
    void filesJoinWhenOnlySomeHaveAnOffset() throws IOException {
        List<Path> files = new ArrayList<>(picture("20210301.tif", "<NoDataValue>0</NoDataValue>"));
        files.addAll(picture("20220301.tif", "<NoDataValue>0</NoDataValue><Offset>-0.5</Offset>"));
        Import series = Import.of("c", files).withPattern("{time}.tif");
        assertThat(fixture.database
                        .importFiles(series.withRaw(true).withDryRun(true))
                        .notes())
                .anyMatch(note -> note.contains("cannot be compared"));
        assertThat(fixture.database.importFiles(series).notes()).anyMatch(note -> note.contains("taken as they are"));
        assertThat(fixture.ask(CELLS)).isEqualTo("[[[null,2,4]],[[null,1.5,3.5]]]");
    }

    @Test
    void cellsThatStayPackedTakeTheirScaleIntoAnExport() throws IOException {
        fixture.database.importFiles(Import.of("raw", picture("a.tif", "<Scale>0.5</Scale><Offset>7</Offset>"))
                .withRaw(true));
        for (String format : List.of("tiff", "netcdf")) {
            Path file = save(format, "select encode(raw, \"" + format + "\") from raw");
            fixture.database.importFiles(Import.of("c", List.of(file)));
            assertThat(fixture.ask(CELLS)).as(format).isEqualTo("[[7,8,9]]");
            fixture.ask("drop collection c");
        }
    }

    @Test
    void aPictureWithAlphaStaysBytesAndKeepsItsHoles() throws IOException {
        Path png = save("a.png", "select encode(marray x in [0:2,0:0] values {7c, 8c, 9c, (char)x[0]}, \"png\")");
        fixture.database.importFiles(Import.of("png", List.of(png)));
        Path tiff = save("a.tif", "select encode(png, \"tiff\") from png");
        assertThat(fixture.database.importFiles(Import.of("c", List.of(tiff))).cellType())
                .isEqualTo("(red char, green char, blue char, alpha char)");
        assertThat(fixture.ask("select encode(c.red, \"json\") from c")).isEqualTo("[[null,7,7]]");
    }

    @Test
    void aPhotographThatGetsHolesStaysBytes() throws IOException {
        Path png = save("a.png", "select encode(marray x in [0:2,0:0] values {(char)x[0], 8c, 255c}, \"png\")");
        fixture.database.importFiles(Import.of("png", List.of(png)));
        for (String format : List.of("tiff", "cog")) {
            Path tiff = save(
                    "a.tif",
                    "select encode(case when png.red != 1 then png else null end, \"%s\") from png".formatted(format));
            assertThat(fixture.database
                            .importFiles(Import.of("c", List.of(tiff)))
                            .cellType())
                    .isEqualTo("(red char, green char, blue char, alpha char)");
            assertThat(fixture.ask("select encode(c.blue, \"json\") from c")).isEqualTo("[[255,null,255]]");
            fixture.ask("drop collection c");
        }
    }

    @Test
    void theReportSaysWhenEveryCellIsMissing() throws IOException {
        Path file = picture("a.tif", "").get(0);
        assertThat(fixture.database
                        .importFiles(Import.of("some", List.of(file)))
                        .notes())
                .isEmpty();
        save("a.tif.msk", "select encode(marray x in [0:2,0:0] values 0c, \"tiff\")");
        assertThat(fixture.database
                        .importFiles(Import.of("none", List.of(file)))
                        .notes())
                .singleElement()
                .asString()
                .contains("Every cell");
    }

    @Test
    void anArchiveStandsForItsFilesWhateverItIsNamed() throws IOException {
        List<Path> files = new ArrayList<>(picture("20210301.tif", "<Scale>10</Scale>"));
        files.addAll(picture("20210302.tif", "<Scale>100</Scale>"));
        Path archive = folder.resolve("download.nc");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive))) {
            for (Path file : files) {
                zip.putNextEntry(new ZipEntry("days/" + file.getFileName()));
                Files.copy(file, zip);
            }
            zip.putNextEntry(new ZipEntry("__MACOSX/days/20210303.tif"));
        }
        Import request = Import.of("c", List.of(archive)).withPattern("{time}.tif");
        fixture.database.importFiles(request);
        assertThat(fixture.ask(CELLS)).isEqualTo("[[[0,20,40]],[[0,200,400]]]");

        byte[] damaged = Files.readAllBytes(archive);
        damaged[60] ^= 1;
        Files.write(archive, damaged);
        assertThatThrownBy(() -> fixture.database.importFiles(request))
                .hasMessageContainingAll("download.nc/days/20210301.tif", "zip file");
    }

    /** The picture and its .aux.xml, as a wildcard would name them. */
    private List<Path> picture(String name, String band) throws IOException {
        return List.of(
                save(name, "select encode(marray x in [0:2,0:0] values (ushort)(2 * x[0]), \"tiff\")"),
                Files.writeString(
                        folder.resolve(name + ".aux.xml"),
                        "<PAMDataset><PAMRasterBand band='1'>" + band + "</PAMRasterBand></PAMDataset>"));
    }

    private Path save(String name, String query) throws IOException {
        try (Result result = fixture.database.execute(Request.of(query))) {
            return Files.write(folder.resolve(name), result.get(0).bytes());
        }
    }
}
