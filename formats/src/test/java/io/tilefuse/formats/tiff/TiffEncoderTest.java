package io.tilefuse.formats.tiff;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.formats.Fixtures;
import io.tilefuse.formats.Formats;
import io.tilefuse.formats.Pictures;
import io.tilefuse.formats.contract.DataFile;
import io.tilefuse.formats.contract.Dataset;
import io.tilefuse.formats.contract.Encoder;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.picture.PixelTypes;
import io.tilefuse.formats.raster.RasterFile;
import io.tilefuse.formats.raw.RawCells;
import io.tilefuse.formats.request.OpenRequest;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.model.array.Tiles;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.ListedNumbers;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.axes.RegularNumbers;
import io.tilefuse.model.exchange.ArrayOutline;
import io.tilefuse.model.exchange.EncoderInput;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.type.NullSet;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TiffEncoderTest {
    private static final Axis LONGITUDE =
            new Axis("lon", Axis.Role.X, Axis.EAST, Optional.of(new RegularNumbers(10.5, 1, 3)), Map.of());

    private static Encoder encoder(CellType type, Coordinates latitudes, String parameters) {
        Axis latitude = new Axis("lat", Axis.Role.Y, Axis.NORTH, Optional.of(latitudes), Map.of());
        Metadata meaning = Metadata.plain(2, type).withAxes(List.of(LONGITUDE, latitude));
        return Formats.encoder(
                "GTiff",
                parameters,
                new ArrayOutline(type, Domain.ofExtents(3, latitudes.size()), NullSet.NONE, meaning, true));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "COMPRESS=LZW", "COMPRESS=DEFLATE;TILED=YES", "TILED=YES;BLOCKXSIZE=48;BLOCKYSIZE=16"})
    void theJdkReadsWhatIsWritten(String parameters) throws IOException {
        byte[] cells = Pictures.raw(Pictures.sample(330, 290, BufferedImage.TYPE_3BYTE_BGR));
        CellType type = PixelTypes.numbered(Atom.CHAR, 3);
        Encoder encoder =
                Formats.encoder("tiff", parameters, ArrayOutline.plain(type, Domain.ofExtents(330, 290), NullSet.NONE));
        byte[] file = Fixtures.encode(encoder, RawCells.over(Bytes.of(cells), type, Domain.ofExtents(290, 330)), 1000);
        assertThat(Pictures.raw(ImageIO.read(new ByteArrayInputStream(file)))).isEqualTo(cells);
    }

    @Test
    void northIsUpAndMissingCellsGetAValueThatNoCellHas() {
        Encoder encoder = encoder(Atom.CHAR, new RegularNumbers(50, 2, 2), "");
        assertThat(encoder.input())
                .isEqualTo(new EncoderInput(Optional.empty(), Atom.USHORT, List.of(1, 0), Set.of(1), List.of(65_535L)));
        byte[] file = Fixtures.encode(encoder, Fixtures.array(Atom.USHORT, "[0:1,0:2]", 1, 65_535, 3, 4, 5, 255), 2);
        OpenRequest request = new OpenRequest(Bytes.of(file), Optional.empty(), new Fixtures.MemoryWorkspace(Map.of()));
        Dataset read = RasterFile.of(TiffFile.open(request), request).read("", DataFile.Reading.UNPACKED);
        assertThat(read.metadata().crs()).contains(ReferenceSystems.WGS84);
        assertThat(read.metadata().axes().stream()
                        .map(axis -> axis.coordinates().orElseThrow()))
                .containsExactly(new RegularNumbers(52, -2, 2), new RegularNumbers(10.5, 1, 3));
        assertThat(Tiles.gather(read.cells(), read.cells().domain()).channel(0).present())
                .containsExactly(1, 0, 1, 1, 1, 1);
    }

    @Test
    void bandsOfSeveralTypesGetOneThatHoldsThemAll() {
        CellType mixed = StructType.numbered(List.of(Atom.SHORT, Atom.FLOAT));
        assertThat(encoder(mixed, new RegularNumbers(50, 2, 2), "")
                        .input()
                        .cellType()
                        .bands())
                .containsOnly(Atom.FLOAT);
    }

    @Test
    void refusesWhatAGeoTiffCannotSay() {
        Coordinates uneven = new ListedNumbers(Atom.DOUBLE, new double[] {1, 2, 4});
        Fixtures.assertRefused(
                () -> encoder(Atom.FLOAT, uneven, ""), ErrorCode.CONVERSION_FAILED, "evenly spaced", "lat");
        Fixtures.assertRefused(
                () -> encoder(Atom.CHAR, new RegularNumbers(50, 2, 2), "nodata=-1"),
                ErrorCode.CONVERSION_FAILED,
                "char cells can hold");
    }
}
