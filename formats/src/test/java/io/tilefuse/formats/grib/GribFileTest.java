package io.tilefuse.formats.grib;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.formats.Damage;
import io.tilefuse.formats.Fixtures;
import io.tilefuse.formats.contract.DataFile;
import io.tilefuse.formats.contract.Dataset;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.io.Spool;
import io.tilefuse.formats.request.OpenRequest;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Metadata;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The samples are ecCodes' work, and make_gribs.py says what they hold. checks/grib has many more. */
class GribFileTest {
    private static final byte[] HEADING = "YTPA50 KWBC 311200\r\r\n".getBytes(StandardCharsets.US_ASCII);

    private static byte[] sample(String name) {
        try (InputStream in = Objects.requireNonNull(GribFileTest.class.getResourceAsStream(name))) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static byte[] joined(byte[]... parts) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        Stream.of(parts).forEach(all::writeBytes);
        return all.toByteArray();
    }

    private static DataFile open(byte[]... parts) {
        return GribFile.open(new OpenRequest(Bytes.of(joined(parts)), Optional.empty(), () -> new Spool(0)));
    }

    private static Dataset read(String variable, byte[]... parts) {
        return open(parts).read(variable, DataFile.Reading.UNPACKED);
    }

    private static String cells(String variable, byte[]... parts) {
        return Fixtures.withHoles(read(variable, parts), 0).replace(".0", "");
    }

    private static List<String> axes(Dataset dataset) {
        return dataset.metadata().axes().stream()
                .map(axis -> {
                    Coordinates own = axis.coordinates().orElseThrow();
                    return LongStream.range(0, own.size())
                            .mapToObj(own::spell)
                            .collect(Collectors.joining(" ", axis.name() + ": ", ""));
                })
                .toList();
    }

    /** A copy of a sample of GRIB 2 with other octets in its first section of a number. */
    private static byte[] changed(String name, int section, int octet, int... values) {
        ByteBuffer file = ByteBuffer.wrap(sample(name));
        int at = 16;
        while (file.get(at + 4) != section) {
            at += file.getInt(at);
        }
        for (int n = 0; n < values.length; n++) {
            file.put(at + octet - 1 + n, (byte) values[n]);
        }
        return file.array();
    }

    @Test
    void everyPackingGivesItsValuesAndItsHoles() {
        DataFile file = open(sample("packings.grib"));
        assertThat(file.variables()).containsExactly("msl");
        assertThat(cells("msl", sample("packings.grib")).split(" ", -1))
                .isEqualTo(IntStream.range(0, 18 * 192)
                        .mapToObj(n -> n >= 9 * 192 && n % 192 % 5 == 0
                                ? "-"
                                : Integer.toString((n % 192 / 8) * (n % 192 / 8)))
                        .toArray(String[]::new));
    }

    @Test
    void theFieldsOfOneMessageShareItsBitmapAndBecomeLevels() {
        Dataset temperature = read("t", sample("f000"));
        assertThat(axes(temperature))
                .containsExactly("time: 2024-01-31T12:00:00", "level: 850 500", "lat: 50 49", "lon: -1 0 1");
        assertThat(temperature.metadata().bands().get(0).text("units")).isEqualTo("K");
        assertThat(cells("t", sample("f000"))).isEqualTo("850 - 852 853 854 855 500 - 502 503 504 505");
    }

    @Test
    void variablesOfOneNameGetTheWordsThatTellThemApart() {
        DataFile late = open(sample("f012"));
        assertThat(late.variables())
                .containsExactly("t_isobaricInhPa", "t_tropopause", "param0_0_250", "tp_total", "tp_recent");
        Fixtures.assertRefused(
                () -> late.read("t", DataFile.Reading.UNPACKED),
                ErrorCode.CONVERSION_FAILED,
                "t_isobaricInhPa, t_tropopause.");
    }

    @Test
    void aNameFromOneStepFindsItsVariableInTheOthers() {
        assertThat(Stream.of("t_isobaricInhPa", "t_tropopause", "t_", "t2m").filter(open(sample("f000"))::offers))
                .containsExactly("t_isobaricInhPa");
        assertThat(Stream.of("tp_total", "tp_recent", "tp_surface_accum_6h", "tp_12h")
                        .filter(open(sample("f006"))::offers))
                .containsExactly("tp_total", "tp_recent", "tp_surface_accum_6h");
    }

    @Test
    void aSumOfTheLastHoursHasBoundsAndATotalHasNone() {
        byte[] both = joined(sample("f012"), sample("f006"));
        assertThat(cells("tp_recent", both)).isEqualTo("6 - 8 9 10 11 6 - 8 9 10 11");
        assertThat(cells("tp_total", both)).isEqualTo("6 - 8 9 10 11 12 - 14 15 16 17");
        assertThat(read("tp_recent", both)
                        .metadata()
                        .axes()
                        .get(0)
                        .times()
                        .orElseThrow()
                        .spellBounds(1))
                .isEqualTo("2024-01-31T18:00:00 to 2024-02-01T00:00:00");
        assertThat(read("tp_total", both)
                        .metadata()
                        .axes()
                        .get(0)
                        .times()
                        .orElseThrow()
                        .bounds())
                .isEmpty();
    }

    @Test
    void runsThatForecastOneTimeGetAnAxisOfSteps() {
        byte[] runs = joined(sample("f006"), changed("f000", 1, 17, 18));
        assertThat(axes(read("t_isobaricInhPa", runs)))
                .startsWith("time: 2024-01-31T12:00:00 2024-01-31T18:00:00", "step: 0 6");
        assertThat(cells("t_isobaricInhPa", runs)).startsWith("- ".repeat(12) + "850");
        assertThat(open(runs).omissions("t_isobaricInhPa")).anyMatch(note -> note.contains("lacks some combinations"));
    }

    @Test
    void aRepeatedFieldMustHaveTheSameValues() {
        assertThat(cells("t", sample("f000"), sample("f000"))).isEqualTo(cells("t", sample("f000")));
        Fixtures.assertRefused(
                () -> cells("t", sample("f000"), changed("f000", 5, 12, 0x40)),
                ErrorCode.CONVERSION_FAILED,
                "other values");
    }

    @Test
    void gridsGiveAxesAndSystems() {
        byte[] grids = sample("grids.grib");
        // At its true latitude, a point is as far from the pole of the map as from the Earth's axis.
        Metadata polar = read("z", grids).metadata();
        assertThat(polar.axes().get(2).numbers().orElseThrow().get(1)).isCloseTo(6_367_470 / 2.0 + 5000, within(1e-3));
        assertThat(polar.axes().get(1).numbers().orElseThrow().get(1)).isCloseTo(4000, within(1e-3));
        assertThat(polar.crs().orElseThrow().toString()).contains("lat_0=-90");
        assertThat(read("q", grids)
                        .metadata()
                        .axes()
                        .get(1)
                        .numbers()
                        .orElseThrow()
                        .get(0))
                .isCloseTo(Math.toDegrees(Math.asin(Math.sqrt(3 / 7.0 + 2 / 7.0 * Math.sqrt(1.2)))), within(1e-12));
        assertThat(axes(read("w", grids))).endsWith("rlon: -10 -9 -8");
        assertThat(open(grids).omissions("u")).anyMatch(note -> note.contains("not turned"));
    }

    @Test
    void aTrueLatitudeInTheSouthTellsThePoleAsTheFlagDoes() {
        Metadata flagged = read("z", sample("grids.grib")).metadata();
        Metadata unflagged = read("v", sample("grids.grib")).metadata();
        assertThat(unflagged.crs()).isEqualTo(flagged.crs());
    }

    @Test
    void columnsThatRunToAndFroBecomeRows() {
        assertThat(cells("vo", sample("grids.grib"))).isEqualTo("0 3 4 1 2 5");
    }

    @Test
    void whatIsNotReadIsRefusedByNameAndSparesTheOtherVariables() {
        Map.of(
                        "spectral fields", changed("f000", 3, 14, 50),
                        "reduced grids", changed("f000", 3, 31, 255, 255, 255, 255),
                        "ICON", changed("f000", 3, 14, 101),
                        "staggered", changed("f000", 3, 72, 8),
                        "run-length packing", changed("f000", 5, 11, 200),
                        "template 4.31", changed("f000", 4, 9, 31))
                .forEach((name, file) -> {
                    DataFile mixed = open(file, sample("grids.grib"));
                    Fixtures.assertRefused(
                            () -> mixed.read(mixed.variables().get(0), DataFile.Reading.UNPACKED),
                            ErrorCode.NOT_SUPPORTED,
                            name);
                    assertThat(mixed.read("vo", DataFile.Reading.UNPACKED)
                                    .cells()
                                    .domain()
                                    .cells())
                            .isEqualTo(6);
                });
    }

    @Test
    void headingsAndPaddingArePassedOverButNoMessageIs() {
        byte[] bulletins = joined(HEADING, sample("f000"), new byte[5000], HEADING, new byte[7]);
        assertThat(Fixtures.csv(Fixtures.decode(bulletins, "", ""))).startsWith("{{{850,nan,852},");
        byte[] headless = sample("f006");
        headless[1] = 'X';
        Fixtures.assertRefused(() -> open(sample("f000"), headless), ErrorCode.CONVERSION_FAILED, "lost its start");
        Fixtures.assertRefused(
                () -> open(sample("f000"), Arrays.copyOf(sample("f006"), 100)),
                ErrorCode.CONVERSION_FAILED,
                "ends within");
    }

    @ParameterizedTest
    @ValueSource(strings = {"packings.grib", "grids.grib", "f012"})
    void damageGivesClearErrors(String name) {
        Damage.survives(sample(name), name, 1, 60);
    }
}
