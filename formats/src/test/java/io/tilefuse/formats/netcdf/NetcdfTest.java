package io.tilefuse.formats.netcdf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.StructType;
import io.tilefuse.formats.Damage;
import io.tilefuse.formats.Fixtures;
import io.tilefuse.formats.Formats;
import io.tilefuse.formats.contract.DataFile;
import io.tilefuse.formats.contract.Dataset;
import io.tilefuse.formats.contract.Encoder;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.request.OpenRequest;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.array.Tiles;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.exchange.ArrayOutline;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.type.NullSet;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The samples come from netCDF-C and HDF5: see {@code make_netcdfs.py} beside them. */
class NetcdfTest {
    private static final String RAMP =
            IntStream.range(0, 60).mapToObj(Integer::toString).collect(Collectors.joining(","));

    @ParameterizedTest
    @ValueSource(strings = {"cdf1.nc", "cdf5.nc", "netcdf4.nc"})
    void aVariableComesUnpackedWithItsAxesAndHoles(String name) throws IOException {
        Dataset ramp = open(sample(name)).read("ramp", DataFile.Reading.UNPACKED);

        assertThat(ramp.metadata().axes())
                .extracting(axis -> axis.name() + ": "
                        + axis.coordinates().map(Coordinates::describe).orElse(""))
                .containsExactly(
                        "time: 2001-02-29, 2001-02-30, 2001-03-01, 2001-03-02", "lat: 50.3, 50.2, 50.1, 50", "lon: ");
        assertThat(ramp.metadata().bands().get(0).attributes()).isEqualTo(Map.of("units", Attribute.of("K")));
        Channel cells = Tiles.gather(ramp.cells(), ramp.cells().domain()).channel(0);
        assertThat(cells.length()).isEqualTo(80);
        for (int n = 0; n < cells.length(); n++) {
            // The last record was never written.
            assertThat(cells.has(n)).isEqualTo(n != 7 && n < 60);
            assertThat(cells.type().toDouble(cells.get(n))).isEqualTo(cells.has(n) ? 100 + n / 2.0 : 0);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"earliest.h5", "latest.h5"})
    void everyLayoutAndFilterGivesTheSameCells(String name) throws IOException {
        DataFile file = open(sample(name));
        assertThat(file.variables()).containsExactlyInAnyOrder("group/plain", "szip", "lzf", "scaled", "summed");
        for (String variable : file.variables()) {
            assertThat(numbers(file.read(variable, DataFile.Reading.PLAIN).cells()))
                    .as(variable)
                    .isEqualTo(RAMP);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"unfilled1.nc", "unfilled4.nc"})
    void theDefaultFillIsMissingAndAValidRangeMakesBytesUnsigned(String name) throws IOException {
        DataFile file = open(sample(name));
        Map.of(
                        "i1",
                        "1.0 2.0 -127.0",
                        "i2",
                        "1.0 2.0 -",
                        "f4",
                        "1.0 2.0 -",
                        "marked",
                        "1.0 - -32767.0",
                        "wide",
                        "1.0 200.0 -",
                        "wrapped",
                        "1.0 200.0 -")
                .forEach((variable, cells) -> assertThat(
                                Fixtures.withHoles(file.read(variable, DataFile.Reading.UNPACKED), 0))
                        .as(variable)
                        .isEqualTo(cells));
        assertThat(Fixtures.withHoles(file.read("i2", DataFile.Reading.RAW), 0)).isEqualTo("1.0 2.0 -32767.0");
    }

    @Test
    void theStepsThatAVariableLacksAreMissingEvenWithoutFilling() throws IOException {
        DataFile file = open(sample("short.nc"));
        Map.of("i2", "1.0 0.0 -", "f4", "1.0 0.0 -", "whole", "1.0 0.0 -32767.0")
                .forEach((variable, cells) -> assertThat(
                                Fixtures.withHoles(file.read(variable, DataFile.Reading.UNPACKED), 0))
                        .as(variable)
                        .isEqualTo(cells));
    }

    @Test
    void anIntegerThatWeWroteIsNeverTakenForTheDefaultFill() throws IOException {
        TiledArray array = Fixtures.array(Atom.USHORT, "[0:1]", 1, 65535);
        Encoder encoder = Formats.encoder("netcdf", "", ArrayOutline.plain(Atom.USHORT, array.domain(), NullSet.NONE));
        assertThat(Fixtures.withHoles(
                        open(Fixtures.encode(encoder, array, 2)).read("data", DataFile.Reading.UNPACKED), 0))
                .isEqualTo("1.0 65535.0");
    }

    @Test
    void aLongAttributeIsFoundPastTheGapsInItsHeap() throws IOException {
        assertThat(open(sample("unfilled4.nc"))
                        .read("i2", DataFile.Reading.RAW)
                        .metadata()
                        .attributes())
                .hasSize(13)
                .containsEntry("history", Attribute.of("h".repeat(3000)));
    }

    @Test
    void bandsBecomeVariablesThatReadBack() throws IOException {
        DataFile file = open(written());
        assertThat(file.variables()).containsExactly("band_0", "band_1");
        Dataset second = file.read("band_1", DataFile.Reading.RAW);
        assertThat(second.cells().cellType()).isEqualTo(Atom.DOUBLE);
        assertThat(numbers(second.cells())).isEqualTo("2,4,6,8,10,12");
        assertThat(second.metadata().axes()).extracting(Axis::name).containsExactly("row", "column");
        assertThat(numbers(file.read("band_0", DataFile.Reading.RAW).cells())).isEqualTo("1,3,5,7,9,11");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cdf1.nc", "cdf5.nc", "netcdf4.nc", "earliest.h5", "latest.h5"})
    void aFileThatIsCutOffSaysSoWhenItIsOpened(String name) throws IOException {
        byte[] file = sample(name);
        Fixtures.assertRefused(
                () -> Fixtures.decode(Arrays.copyOf(file, file.length - 5), "", ""),
                ErrorCode.CONVERSION_FAILED,
                "cut off");
    }

    @Test
    void anUnknownVariableIsAnsweredWithTheChoices() throws IOException {
        DataFile file = open(sample("cdf1.nc"));
        assertThatThrownBy(() -> file.read("rampe", DataFile.Reading.RAW))
                .isInstanceOf(RasqlException.class)
                .hasMessageContainingAll("'rampe'", "Choose from: ramp.");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"cdf1.nc", "cdf5.nc", "netcdf4.nc", "earliest.h5", "latest.h5", "plugins.h5", "unfilled4.nc"})
    void damageGivesOnlyClearErrors(String name) throws IOException {
        Damage.survives(sample(name), name, 1, 200);
    }

    /** The last has 70 chunks, which take two levels of the index, and the one before it a short chunk in each row. */
    @ParameterizedTest
    @ValueSource(strings = {"[0:0]", "[4:5,1:3]", "[0:1,0:140000]", "[0:69,0:69999]"})
    void deflatedBandsReadBack(String domain) throws IOException {
        long cells = Domain.parse(domain).cells();
        TiledArray array = Fixtures.array(
                StructType.numbered(List.of(Atom.CHAR, Atom.DOUBLE)),
                domain,
                LongStream.range(0, 2 * cells).mapToDouble(n -> n % 251).toArray());
        Encoder encoder = Formats.encoder(
                "netcdf", "compress=deflate", ArrayOutline.plain(array.cellType(), array.domain(), NullSet.NONE));
        byte[] bytes = Fixtures.encode(encoder, array, 9999);
        assertThat((long) bytes.length).isLessThan(20_000 + cells);
        for (int band = 0; band < 2; band++) {
            TiledArray read =
                    open(bytes).read("band_" + band, DataFile.Reading.PLAIN).cells();
            Object wanted = Tiles.gather(array, array.domain()).channel(band).values();
            assertThat(Objects.deepEquals(
                            Tiles.gather(read, read.domain()).channel(0).values(), wanted))
                    .isTrue();
        }
    }

    @Test
    void onlyDeflateCompresses() {
        ArrayOutline array = ArrayOutline.plain(Atom.CHAR, Domain.ofExtents(2), NullSet.NONE);
        Fixtures.assertRefused(
                () -> Formats.encoder("netcdf", "COMPRESS=LZW", array), ErrorCode.CONVERSION_FAILED, "NONE or DEFLATE");
        Fixtures.assertRefused(
                () -> Formats.encoder("netcdf", "ZLEVEL=10", array), ErrorCode.CONVERSION_FAILED, "1 to 9");
    }

    private static byte[] written() {
        TiledArray array = Fixtures.array(
                StructType.numbered(List.of(Atom.SHORT, Atom.DOUBLE)),
                "[4:5,1:3]",
                IntStream.rangeClosed(1, 12).asDoubleStream().toArray());
        Encoder encoder = Formats.encoder(
                "netcdf",
                Fixtures.options("{'dimensions': ['row', 'column']}"),
                ArrayOutline.plain(array.cellType(), array.domain(), NullSet.NONE));
        return Fixtures.encode(encoder, array, 2);
    }

    private static String numbers(TiledArray array) {
        Channel cells = Tiles.gather(array, array.domain()).channel(0);
        return IntStream.range(0, cells.length())
                .mapToObj(n -> Long.toString((long) cells.type().toDouble(cells.get(n))))
                .collect(Collectors.joining(","));
    }

    private static DataFile open(byte[] file) throws IOException {
        return ClassicFile.open(
                new OpenRequest(Bytes.of(file), Optional.empty(), new Fixtures.MemoryWorkspace(Map.of())));
    }

    private static byte[] sample(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(NetcdfTest.class.getResourceAsStream(name))) {
            return in.readAllBytes();
        }
    }

    @Test
    void chunksFromTheLz4AndBitshufflePluginsAreRead() throws IOException {
        DataFile file = open(sample("plugins.h5"));
        assertThat(file.variables()).hasSize(5);
        for (String variable : file.variables()) {
            assertThat(numbers(file.read(variable, DataFile.Reading.PLAIN).cells()))
                    .as(variable)
                    .isEqualTo(RAMP);
        }
    }

    @Test
    void textIsUtf8AndOtherBytesAreMarkedAsNetcdf4PythonMarksThem() throws IOException {
        assertThat(open(sample("ocean.nc"))
                        .read("tos", DataFile.Reading.RAW)
                        .metadata()
                        .bands()
                        .get(0)
                        .attributes())
                .isEqualTo(Map.of("units", Attribute.of("\u00b0C"), "latin1", Attribute.of("\ufffdC")));
    }
}
