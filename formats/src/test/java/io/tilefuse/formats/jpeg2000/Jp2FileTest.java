package io.tilefuse.formats.jpeg2000;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.Damage;
import io.tilefuse.formats.Fixtures;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.io.Spool;
import io.tilefuse.formats.picture.Picture;
import io.tilefuse.formats.picture.PictureTags;
import io.tilefuse.formats.request.OpenRequest;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.array.Tiles;
import io.tilefuse.model.axes.Rotation;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.TileRef;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The samples are GDAL's work, and make_pictures.py says what they hold. checks/grib has many more. */
class Jp2FileTest {
    private static byte[] sample(String name) {
        try (InputStream in = Objects.requireNonNull(Jp2FileTest.class.getResourceAsStream(name))) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Picture open(byte[] file) {
        return Jp2File.open(new OpenRequest(Bytes.of(file), Optional.empty(), () -> new Spool(0)));
    }

    private static void assertRamp(TileRef tile, int step) {
        Domain box = tile.box();
        Channel samples = tile.load().channel(0);
        assertThat(IntStream.range(0, samples.length()).mapToLong(samples::get).toArray())
                .isEqualTo(LongStream.range(0, box.cells())
                        .map(n -> step * (100 * (box.lo(0) + n / box.extent(1)) + box.lo(1) + n % box.extent(1)))
                        .toArray());
    }

    @Test
    void threadsDecodeTilesApart() {
        TiledArray cells = open(sample("geojp2.jp2")).plainCells();
        assertThat(cells.cellType()).isEqualTo(Atom.USHORT);
        assertThat(cells.tiles(cells.domain()).stream().map(tile -> tile.box().cells()))
                .containsExactly(128L * 128, 128L * 22, 2L * 128, 2L * 22);
        cells.tiles(cells.domain()).parallelStream().forEach(tile -> assertRamp(tile, 1));
    }

    /** The wavelet leaves a ramp as it is, except at a tile's far edges. */
    @Test
    void theCoarseLevelsAreOverviews() {
        List<Picture> overviews = open(sample("geojp2.jp2")).overviews();
        assertThat(overviews.stream().map(Picture::domain)).containsExactly(Domain.ofExtents(65, 75));
        Domain inner = Domain.parse("[0:62,64:73]");
        assertRamp(TileRef.of(inner, () -> Tiles.gather(overviews.get(0).plainCells(), inner)), 2);
    }

    @Test
    void eitherGeoreferencePlacesIt() {
        PictureTags geotiff = open(sample("geojp2.jp2")).tags();
        assertThat(geotiff.transform()).contains(new Rotation(600_000, 10, 0, 5_300_040, 0, -10));
        assertThat(geotiff.crs().orElseThrow().epsg()).hasValue(32632);
        PictureTags gml = open(sample("gmljp2.jp2")).tags();
        assertThat(gml.transform()).contains(new Rotation(7, 0.25, 0, 48, 0, -0.125));
        assertThat(gml.crs().orElseThrow().epsg()).hasValue(4326);
    }

    @Test
    void aDownloadThatWasCutOffIsNoBlurredPicture() {
        byte[] file = sample("geojp2.jp2");
        Fixtures.assertRefused(
                () -> Fixtures.decode(Arrays.copyOf(file, file.length - 20), "", ""),
                ErrorCode.CONVERSION_FAILED,
                "cut off");
    }

    @Test
    void packetsForAnEmptyLevelDoNotShiftTheOthersUnseen() {
        Fixtures.assertRefused(
                () -> Fixtures.csv(Fixtures.decode(sample("surplus.jp2"), "", "")),
                ErrorCode.CONVERSION_FAILED,
                "more packets");
    }

    @ParameterizedTest
    @ValueSource(strings = {"geojp2.jp2", "gmljp2.jp2"})
    void damageGivesClearErrors(String name) {
        Damage.survives(sample(name), name, 1, 100);
    }
}
