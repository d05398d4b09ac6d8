package io.tilefuse.formats.geo;

import static io.tilefuse.formats.geo.ShapeFilesTest.spelled;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.formats.Damage;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.geometry.feature.Feature;
import io.tilefuse.geometry.feature.Features;
import io.tilefuse.model.axes.Attribute;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sqlite.SQLiteConfig;

/** Shapefiles and a GeoPackage that GDAL wrote, by {@code make_layers.py}. */
class LayersTest {
    private static final String LAKE = "A[0 0 0 9 9 9 0 0][1 4 4 8 1 8 1 4] A[20 0 20 1 21 1 20 0]";

    private final Map<String, byte[]> files = new TreeMap<>();
    private byte[] geoPackage;

    @TempDir
    Path folder;

    @BeforeEach
    void unpack() throws IOException {
        try (ZipInputStream zip = new ZipInputStream(getClass().getResourceAsStream("layers.zip"))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                files.put(entry.getName(), zip.readAllBytes());
            }
        }
        geoPackage = files.remove("all.gpkg");
    }

    private static byte[] zipped(Map<String, byte[]> members) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, byte[]> member : members.entrySet()) {
                zip.putNextEntry(new ZipEntry(member.getKey()));
                zip.write(member.getValue());
            }
        }
        return bytes.toByteArray();
    }

    private static Features read(byte[] file, String layer) {
        return ShapeFiles.read(Bytes.of(file), Optional.ofNullable(layer));
    }

    private Features lakes() throws IOException {
        return read(zipped(files), "lakes");
    }

    private byte[] edited(String sql) throws IOException, SQLException {
        Path file = Files.write(folder.resolve("edited.gpkg"), geoPackage);
        try (Connection database = new SQLiteConfig().createConnection("jdbc:sqlite:" + file);
                Statement statement = database.createStatement()) {
            statement.executeUpdate(sql);
        }
        return Files.readAllBytes(file);
    }

    @Test
    void bothFormatsHoldTheSameLayers() throws IOException {
        for (byte[] file : List.of(zipped(files), geoPackage, zipped(Map.of("a/all.GPKG", geoPackage)))) {
            Features lakes = read(file, "Lakes");
            assertThat(spelled(lakes)).isEqualTo(LAKE + "; ");
            assertThat(lakes.all().get(0).properties())
                    .containsAllEntriesOf(Map.of(
                            "name", Attribute.of("Süd"),
                            "area", Attribute.of(1.5),
                            "code", Attribute.of("9007199254740993"),
                            "since", Attribute.of("2020-01-31")));
            assertThat(lakes.all().get(1).properties())
                    .containsEntry("code", Attribute.of(7))
                    .doesNotContainKeys("area", "since");
            assertThat(ReferenceSystems.parse(lakes.crs().orElseThrow()).proj()).contains("+proj=tmerc", "+lon_0=9 ");
            assertThat(spelled(read(file, "roads"))).isEqualTo("[1 2 3 4] [5 6 7 8]");
            assertThat(spelled(read(file, "wells"))).isEqualTo("[1 2] [3 4]");
            assertThatThrownBy(() -> read(file, null)).hasMessageContaining("layers of shapes");
            assertThatThrownBy(() -> read(file, "seas")).hasMessageContaining("no layer seas");
        }
    }

    @Test
    void readsAZipFileAsMacOsAndOldProgramsMakeIt() throws IOException {
        Map<String, byte[]> members = new TreeMap<>(Map.of("__MACOSX/data/._LAKES.SHP", new byte[9]));
        files.keySet().removeIf(name -> !name.startsWith("lakes") || name.endsWith(".shx"));
        files.forEach((name, bytes) -> members.put("data/" + name.toUpperCase(Locale.ROOT), bytes));
        assertThat(spelled(read(zipped(members), null))).isEqualTo(LAKE + "; ");
    }

    @ParameterizedTest
    @CsvSource({"1252, Süd", "ANSI 1251, Sьd", "88591, Süd", "8859-5, Sќd", "OEM 437, Sⁿd", "UTF-8, S\ufffdd"})
    void theCodePageCountsBeforeTheTablesLanguage(String codePage, String name) throws IOException {
        files.put("lakes.cpg", (codePage + "\r\n").getBytes(StandardCharsets.UTF_8));
        assertThat(lakes().all().get(0).properties()).containsEntry("name", Attribute.of(name));
    }

    @Test
    void leavesOutADeletedRecord() throws IOException {
        ByteBuffer table = ByteBuffer.wrap(files.get("lakes.dbf")).order(ByteOrder.LITTLE_ENDIAN);
        table.put(table.getChar(8), (byte) '*');
        assertThat(lakes().all())
                .extracting(feature -> feature.properties().get("name"))
                .containsExactly(Attribute.of("Öd"));
    }

    @Test
    void theIndexSaysWhichRecordIsWhich() throws IOException {
        ByteBuffer index = ByteBuffer.wrap(files.get("lakes.shx"));
        long first = index.getLong(100);
        index.putLong(100, index.getLong(108)).putLong(108, first);
        assertThat(spelled(lakes())).isEqualTo("; " + LAKE);
    }

    @Test
    void refusesPartsThatDoNotBelongTogether() {
        assertThatThrownBy(() -> read(files.get("lakes.shp"), null)).hasMessageContaining("one file of a Shapefile");
        files.put("lakes.dbf", files.get("roads.dbf"));
        assertThatThrownBy(this::lakes).hasMessageContaining("has 2 shapes, but its .dbf has 1 rows");
    }

    /** Squares by their corner and side, which is negative for the other direction. */
    @ParameterizedTest
    @CsvSource({
        "0 9/1 -5/2 2, 2 1",
        "0 -9/1 5/2 -2, 2 1",
        "1 5/0 9, 2",
        "0 4/1 4/2 1, 1 2",
        "0 9/5 5, 1 1",
        "0 9/-0.000001 -3, 2"
    })
    void aRingInAPolygonIsAHole(String squares, String ringsOfEachPolygon) {
        List<double[]> rings = Arrays.stream(squares.split("/"))
                .map(square -> {
                    double lo = Double.parseDouble(square.split(" ")[0]);
                    double side = Double.parseDouble(square.split(" ")[1]);
                    double hi = lo + Math.abs(side);
                    double near = lo + 0.5;
                    return side > 0
                            ? new double[] {lo, lo, lo, hi, hi, hi, hi, lo, lo, lo}
                            : new double[] {lo, lo, hi, near, hi, hi, near, hi, lo, lo};
                })
                .toList();
        assertThat(NestedRings.polygons(rings))
                .extracting(polygon -> String.valueOf(polygon.paths().size()))
                .containsExactlyInAnyOrder(ringsOfEachPolygon.split(" "));
    }

    @Test
    void readsCurvesOnlyIfTheyAreStraight() {
        assertThat(spelled(read(geoPackage, "curves"))).isEqualTo("A[0 0 0 1 0 1 1 1 0 0]");
        assertThatThrownBy(() -> read(geoPackage, "arcs")).hasMessageContaining("circular arcs");
    }

    @Test
    void readsAGeoPackageThatWasLeftWithAWriteAheadLog() throws IOException, SQLException {
        assertThat(spelled(read(edited("pragma journal_mode = wal"), "lakes"))).startsWith(LAKE);
    }

    @Test
    void aLayerMayHaveNoSystem() throws IOException, SQLException {
        assertThat(read(edited("update gpkg_geometry_columns set srs_id = -1"), "lakes")
                        .crs())
                .isEmpty();
        files.remove("lakes.prj");
        assertThat(lakes().crs()).isEmpty();
    }

    @Test
    void runsNothingThatAGeoPackageDefines() throws IOException, SQLException {
        byte[] endless = edited("""
                drop table roads;
                create view roads as with recursive n(geom) as (select null union all select null from n) select * from n""");
        assertThatThrownBy(() -> read(endless, "roads")).hasMessageContaining("not a stored table");
        assertThat(read(edited("alter table roads add computed as (6 * 7)"), "roads")
                        .all())
                .extracting(Feature::properties)
                .containsExactly(Map.of("fid", Attribute.of(1), "name", Attribute.of("A7")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"lakes.shp", "lakes.shx", "lakes.dbf", "wells.shp", "roads.shp"})
    void survivesDamageToAShapefile(String member) throws IOException {
        String layer = member.substring(0, member.indexOf('.'));
        files.keySet().removeIf(name -> !name.startsWith(layer));
        Damage.survives(files.get(member), member, 1, 150, copy -> {
            files.put(member, copy);
            read(zipped(files), layer);
        });
    }

    @Test
    void survivesDamageToAGeoPackage() throws IOException, SQLException {
        Damage.survives(edited("pragma page_size = 512; vacuum"), "all.gpkg", 1, 100, copy -> read(copy, "lakes"));
        String file = new String(geoPackage, StandardCharsets.ISO_8859_1);
        int start = file.indexOf("GP\0\5");
        Damage.survives(
                Arrays.copyOfRange(geoPackage, start, start + 400), "a geometry", 1, 500, GeometryBlob::figures);
    }
}
