package io.tilefuse.formats.netcdf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.RasqlException;
import io.tilefuse.formats.Damage;
import io.tilefuse.formats.Formats;
import io.tilefuse.formats.contract.DataFile;
import io.tilefuse.formats.files.LocalFile;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.MeshAxes;
import io.tilefuse.model.mesh.Degrees;
import io.tilefuse.model.mesh.Mesh;
import io.tilefuse.model.mesh.MeshOutline;
import io.tilefuse.model.mesh.MeshPart;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Latitudes and longitudes with two axes, in samples of {@code make_netcdfs.py}. */
class MeshReadingTest {
    private static final Path SAMPLES = Path.of("src/test/resources/io/tilefuse/formats/netcdf");

    @ParameterizedTest
    @ValueSource(strings = {"wrf1.nc", "wrf4.nc"})
    void wrfHasItsDatesInTextsAndAGridForEachStaggering(String name) {
        try (DataFile file = open(name)) {
            assertThat(axes(file, "T2").get(0).times().orElseThrow().spell(2)).startsWith("2020-02-29T18:30");
            assertThat(numbers(mesh(file, "T2"), MeshPart.LONGITUDES))
                    .startsWith(10, 11, 12, 13, 14, 10)
                    .hasSize(20);
            assertThat(numbers(mesh(file, "U"), MeshPart.LONGITUDES))
                    .startsWith(9.5, 10.5)
                    .hasSize(24);
        }
    }

    @Test
    void aMovingNestGetsNoPlaces() {
        try (DataFile file = open("nests.nc")) {
            assertThat(MeshAxes.of(axes(file, "MOVES"))).isEmpty();
            assertThat(file.omissions("MOVES")).anyMatch(note -> note.contains("moving nest"));
            assertThatThrownBy(mesh(file, "RETURNS")::centres)
                    .isInstanceOf(RasqlException.class)
                    .hasMessageContaining("the grid moves");
        }
    }

    @Test
    void aSwathsPlacesMayBePackedMissingAndInAnotherGroup() {
        try (DataFile file = open("swath.nc")) {
            Mesh mesh = mesh(file, "data/chlorophyll");
            double[] latitudes = numbers(mesh, MeshPart.LATITUDES);
            assertThat(new double[] {latitudes[4], latitudes[9], latitudes[10], latitudes[19]})
                    .containsExactly(20, 21, Double.NaN, 23);
            assertThat(numbers(mesh, MeshPart.CORNER_LONGITUDES))
                    .startsWith(19.75, 20.25, 20.25, 19.75, 20.75)
                    .endsWith(24.25, 23.75);
            assertThat(new Mesh(mesh.outline(), mesh::read).fingerprint()).isEqualTo(mesh.fingerprint());
        }
    }

    @Test
    void namesAloneMakeLatitudesAndLongitudes() {
        try (DataFile file = open("ocean.nc")) {
            assertThat(mesh(file, "tos").outline()).isEqualTo(new MeshOutline(4, 5, false, "lon", "lat"));
            assertThat(file.omissions("tos")).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"wrf1.nc", "swath.nc"})
    void damageGivesOnlyClearErrors(String name) throws IOException {
        Damage.survives(Files.readAllBytes(SAMPLES.resolve(name)), name, 1, 150);
    }

    private static DataFile open(String name) {
        return Formats.open(new LocalFile(SAMPLES.resolve(name)));
    }

    private static List<Axis> axes(DataFile file, String variable) {
        return file.read(variable, DataFile.Reading.UNPACKED).metadata().axes();
    }

    private static Mesh mesh(DataFile file, String variable) {
        return MeshAxes.of(axes(file, variable)).orElseThrow().window().mesh();
    }

    private static double[] numbers(Mesh mesh, MeshPart part) {
        Degrees all = mesh.read(part);
        return IntStream.range(0, all.size()).mapToDouble(all::get).toArray();
    }
}
