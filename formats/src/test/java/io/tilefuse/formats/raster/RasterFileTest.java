package io.tilefuse.formats.raster;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.Fixtures;
import io.tilefuse.formats.Formats;
import io.tilefuse.formats.contract.DataFile;
import io.tilefuse.formats.contract.Encoder;
import io.tilefuse.formats.files.LocalFile;
import io.tilefuse.formats.picture.PixelTypes;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.exchange.ArrayOutline;
import io.tilefuse.model.type.NullSet;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RasterFileTest {
    private static final String WORLD = "10\n0\n0\n-10\n105\n195\n";
    private static final TiledArray GREY = Fixtures.array(Atom.CHAR, "[0:0,0:2]", 1, 2, 3);

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"a.tif,a.tfw", "a.TIF,a.TFW", "a.tiff,a.tiffw", "a.png,a.pgw", "a.jpg,a.jgw", "a.jpeg,a.wld"})
    void aWorldFileGivesTheCentresAndAProjectionFileTheCrs(String picture, String world) throws IOException {
        picture(picture, "", GREY);
        write(world, WORLD);
        write("a.prj", "\ufeff" + ReferenceSystems.wkt(ReferenceSystems.ofCode(32633)));
        assertThat(place(picture)).isEqualTo("195.0, 105.0, 32633");
    }

    @Test
    void aWorldFileMayBeSavedInAnyLocaleButNotBeAmbiguous() throws IOException {
        picture("a.tif", "", GREY);
        write("a.tfw", "\ufeff 10,0\r\n\r\n0,0\r\n0,0\r\n-1.0E+01\r\n105,50 easting\r\n195,0\r\n\r\n");
        assertThat(place("a.tif")).isEqualTo("195.0, 105.5, 0");
        for (String easting : List.of("105,000", "105 000", "", "1,105.5", "1\n2")) {
            write("a.tfw", WORLD.replace("105", easting));
            Fixtures.assertRefused(() -> place("a.tif"), ErrorCode.CONVERSION_FAILED, "a.tfw", "not a world file");
        }
    }

    @Test
    void anAuxXmlCountsForMoreThanThePictureAndAWorldFileForLess() throws IOException {
        picture("a.tif", "nodata=1;crs=EPSG:32633;xmin=0;xmax=6;ymin=0;ymax=2", GREY);
        write("a.tfw", WORLD);
        assertThat(place("a.tif")).isEqualTo("1.0, 1.0, 32633");
        assertThat(cells("a.tif", 0)).isEqualTo("- 2.0 3.0");
        write("a.tif.aux.xml", """
                <PAMDataset><SRS>EPSG:32632</SRS><GeoTransform>50, 4, 0, 70, 0, -4</GeoTransform>
                <PAMRasterBand band="1"><NoDataValue>2.0E+00</NoDataValue><Offset>0.5</Offset></PAMRasterBand>
                </PAMDataset>""");
        assertThat(place("a.tif")).isEqualTo("68.0, 52.0, 32632");
        assertThat(cells("a.tif", 0)).isEqualTo("1.5 - 3.5");
    }

    @Test
    void anAuxXmlCannotReadOtherFilesOrNestWithoutEnd() throws IOException {
        picture("a.png", "", GREY);
        write("other", "2");
        for (String xml : List.of(
                "<!DOCTYPE a [<!ENTITY e SYSTEM '" + folder.resolve("other").toUri()
                        + "'>]><PAMDataset><SRS>&e;</SRS></PAMDataset>",
                "<PAMDataset>" + "<a>".repeat(100_000),
                "<PAMDataset><PAMRasterBand band='1'><Scale>2")) {
            write("a.png.aux.xml", xml);
            Fixtures.assertRefused(() -> cells("a.png", 0), ErrorCode.CONVERSION_FAILED, "a.png.aux.xml", "XML");
        }
    }

    @Test
    void whatAnArrayCannotKeepIsSaid() throws IOException {
        picture("a.tif", "", GREY);
        write("a.RPB", "");
        write("a.tif.aux.xml", """
                <PAMDataset><GCPList/><Metadata><MDI key="scale_factor">0.02</MDI></Metadata>
                <PAMRasterBand band="1"><ColorTable/><CategoryNames/></PAMRasterBand></PAMDataset>""");
        try (DataFile file = open("a.tif")) {
            assertThat(String.join(" ", file.omissions("")))
                    .contains("control points", "colour table", "classes", ".RPB", "scale_factor");
            assertThat(file.read("", DataFile.Reading.UNPACKED)
                            .metadata()
                            .bands()
                            .get(0)
                            .packing())
                    .isEqualTo(Map.of(Band.SCALE, Attribute.of(0.02)));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.tif", "a.png"})
    void alphaHidesTheOtherBandsUnlessThereIsAMask(String name) throws IOException {
        picture(
                name,
                "",
                Fixtures.array(PixelTypes.named(Atom.CHAR, PixelTypes.colors(2)), "[0:0,0:2]", 0, 255, 2, 1, 3, 0));
        assertThat(cells(name, 0)).isEqualTo("0.0 2.0 -");
        assertThat(cells(name, 1)).isEqualTo("255.0 1.0 0.0");
        picture(name + ".msk", "", Fixtures.array(Atom.CHAR, "[0:0,0:2]", 255, 0, 255));
        assertThat(cells(name, 0)).isEqualTo("0.0 - 3.0");
        picture(name + ".msk", "", Fixtures.array(Atom.CHAR, "[0:0,0:1]", 255, 0));
        Fixtures.assertRefused(() -> cells(name, 0), ErrorCode.CONVERSION_FAILED, name + ".msk", "does not fit");
    }

    @Test
    void aMaskAfterTheEndOfAJpegCounts() throws IOException {
        picture("a.jpg", "", Fixtures.array(Atom.CHAR, "[0:0,0:2]", 128, 128, 128));
        byte[] plain = Files.readAllBytes(folder.resolve("a.jpg"));
        try (OutputStream out = Files.newOutputStream(folder.resolve("a.jpg"))) {
            out.write(plain);
            DeflaterOutputStream mask = new DeflaterOutputStream(out);
            mask.write(0b110);
            mask.finish();
            out.write(ByteBuffer.allocate(4)
                    .putInt(Integer.reverseBytes(plain.length))
                    .array());
        }
        assertThat(cells("a.jpg", 0)).isEqualTo("- 128.0 128.0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-3.4e38", "-3.402823e+38", "-3.4028234663852886e+38", "-1.79e308"})
    void nodataNearTheLowestFloatMarksItHoweverItIsSpelled(String nodata) throws IOException {
        picture("a.tif", "", Fixtures.array(Atom.FLOAT, "[0:0,0:2]", -Float.MAX_VALUE, -3.402823e38, -0x1p99));
        write(
                "a.tif.aux.xml",
                "<PAMDataset><PAMRasterBand band='1'><NoDataValue>" + nodata
                        + "</NoDataValue></PAMRasterBand></PAMDataset>");
        assertThat(cells("a.tif", 0)).isEqualTo("- - " + -0x1p99);
    }

    private void picture(String name, String options, TiledArray cells) throws IOException {
        String format = name.substring(name.lastIndexOf('.') + 1).replace("msk", "tiff");
        Encoder encoder = Formats.encoder(
                format,
                options,
                ArrayOutline.plain(cells.cellType(), cells.domain().select(List.of(1, 0)), NullSet.NONE));
        Files.write(folder.resolve(name), Fixtures.encode(encoder, cells, 3));
    }

    private void write(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
    }

    private DataFile open(String name) {
        return Formats.open(new LocalFile(folder.resolve(name)));
    }

    /** The first y, the first x, and the EPSG code. */
    private String place(String name) {
        try (DataFile file = open(name)) {
            Metadata meaning = file.read("", DataFile.Reading.UNPACKED).metadata();
            return meaning.axes().stream()
                            .map(axis -> axis.numbers().orElseThrow().get(0) + ", ")
                            .collect(Collectors.joining())
                    + meaning.crs().map(crs -> crs.epsg().orElseThrow()).orElse(0);
        }
    }

    private String cells(String name, int band) {
        try (DataFile file = open(name)) {
            return Fixtures.withHoles(file.read("", DataFile.Reading.UNPACKED), band);
        }
    }
}
