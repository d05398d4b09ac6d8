package io.tilefuse.formats.zarr;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.Damage;
import io.tilefuse.formats.Fixtures;
import io.tilefuse.formats.Formats;
import io.tilefuse.formats.contract.DataFile;
import io.tilefuse.formats.contract.Dataset;
import io.tilefuse.formats.contract.Encoder;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.raw.RawCells;
import io.tilefuse.formats.request.OpenRequest;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.array.Tiles;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.axes.Calendar;
import io.tilefuse.model.axes.CellBounds;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.axes.Labels;
import io.tilefuse.model.axes.ListedNumbers;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.axes.Times;
import io.tilefuse.model.exchange.ArrayOutline;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.type.NullSet;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ZarrTest {
    /** The stores that {@code make_samples.py} wrote, by name, each as its values by key. */
    private static Map<String, Map<String, byte[]>> samples() throws IOException {
        Map<String, Map<String, byte[]>> stores = new TreeMap<>();
        try (ZipInputStream zip =
                new ZipInputStream(Objects.requireNonNull(ZarrTest.class.getResourceAsStream("samples.zip")))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                String[] parts = entry.getName().split("/", 2);
                stores.computeIfAbsent(parts[0], name -> new TreeMap<>()).put(parts[1], zip.readAllBytes());
            }
        }
        return stores;
    }

    private static byte[] zip(String prefix, Map<String, byte[]> store) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(out)) {
            for (Map.Entry<String, byte[]> value : store.entrySet()) {
                zip.putNextEntry(new ZipEntry(prefix + value.getKey()));
                zip.write(value.getValue());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }

    private static Dataset read(byte[] zip, String variable) {
        OpenRequest request = new OpenRequest(Bytes.of(zip), Optional.empty(), new Fixtures.MemoryWorkspace(Map.of()));
        return ZarrFile.open(request).read(variable, DataFile.Reading.UNPACKED);
    }

    private static Channel cells(Dataset dataset) {
        return Tiles.gather(dataset.cells(), dataset.cells().domain()).channel(0);
    }

    /** The mask of an array of absent chunks, whose documents are given with single quotes. */
    private static byte @Nullable [] presence(String... keysAndDocuments) {
        Map<String, byte[]> store = new TreeMap<>();
        for (int n = 0; n < keysAndDocuments.length; n += 2) {
            store.put(
                    keysAndDocuments[n],
                    keysAndDocuments[n + 1].replace('\'', '"').getBytes(StandardCharsets.UTF_8));
        }
        return cells(read(zip("", store), "")).present();
    }

    @Test
    void readsEachWayOfStoringCells() throws IOException {
        double[] expected = IntStream.range(0, 351)
                .mapToDouble(n -> n == 350 ? 9 : n * n / 7 % 100)
                .toArray();
        assertThat(samples()).hasSize(15).allSatisfy((name, store) -> {
            Channel cells = cells(read(zip("packed/" + name + "/", store), ""));
            assertThat(IntStream.range(0, cells.length())
                            .mapToDouble(n -> cells.type().toDouble(cells.get(n)))
                            .toArray())
                    .as(name)
                    .isEqualTo(expected);
            assertThat(cells.present()).as(name).isNull();
        });
    }

    @Test
    void theFillValueIsMissingWhereItsWriterWouldMaskIt() {
        String two = "{'zarr_format': 2, 'shape': [1], 'chunks': [1], 'dtype': '<i2', 'fill_value': -1}";
        String three =
                "{'zarr_format': 3, 'node_type': 'array', 'shape': [1], 'data_type': 'float32', 'codecs': ['bytes'], 'dimension_names': ['x'],"
                        + " 'chunk_grid': {'name': 'regular', 'configuration': {'chunk_shape': [1]}}, 'chunk_key_encoding': 'default', ";
        assertThat(presence(".zarray", two)).isNull();
        assertThat(presence(".zarray", two, ".zattrs", "{'_ARRAY_DIMENSIONS': ['x']}"))
                .containsExactly(0);
        String byXarray = three + "'storage_transformers': [], ";
        assertThat(presence("zarr.json", byXarray + "'fill_value': -1}")).isNull();
        assertThat(presence("zarr.json", byXarray + "'fill_value': 0, 'attributes': {'_CRS': {}}}"))
                .isNull();
        assertThat(presence("zarr.json", three + "'fill_value': -1}")).containsExactly(0);
        assertThat(presence("zarr.json", three + "'fill_value': 0}")).isNull();
        String byAnother = three.replace("'zarr_format': 3, ", "") + "'zarr_format': 3, ";
        assertThat(presence("zarr.json", byAnother + "'fill_value': 1}")).isNull();
        assertThat(presence("zarr.json", byAnother + "'fill_value': 1, 'attributes': {'_CRS': {}}}"))
                .containsExactly(0);
        assertThat(presence("zarr.json", three + "'fill_value': 0, 'attributes': {'_CRS': {}}}"))
                .containsExactly(0);
        assertThat(presence("zarr.json", three + "'fill_value': '0x7fc00000'}")).containsExactly(0);
        assertThat(presence("zarr.json", three + "'fill_value': -1, 'attributes': {'_FillValue': 'AAAAAAAA8L8='}}"))
                .containsExactly(0);
    }

    @Test
    void whatIsWrittenReadsBackWithItsMeaning() {
        Domain domain = Domain.parse("[1:2,0:1099,-5:994]");
        TiledArray array = RawCells.over(Bytes.of(Fixtures.randomBytes(3, (int) domain.cells())), Atom.CHAR, domain);
        Band band = new Band(
                "class",
                Map.of("title", Attribute.of("\"é\""), "weights", Attribute.of(0.5, Double.NaN)),
                OptionalLong.of(255));
        List<Axis> axes = List.of(
                Axis.of("model", new Labels(List.of("a", "\ud83c\udf0d b"))),
                Axis.of(
                        "time",
                        new Times(
                                Calendar.NOLEAP,
                                LongStream.range(0, 1100)
                                        .map(n -> n * Calendar.DAY)
                                        .toArray())),
                Axis.named("station"));
        Metadata meaning = new Metadata(axes, List.of(band), Optional.empty(), Optional.empty(), Map.of(), true);
        Encoder encoder = Formats.encoder("zarr", "", new ArrayOutline(Atom.CHAR, domain, NullSet.NONE, meaning, true));
        byte[] zip = Fixtures.encode(encoder, array, 70_001);

        assertThat(read(zip, "class").metadata().bands()).containsExactly(band);
        assertThat(read(zip, "class").metadata().axes())
                .map(Axis::coordinates)
                .isEqualTo(axes.stream().map(Axis::coordinates).toList());
        TiledArray decoded = Fixtures.decode(zip, "", "").stored();
        assertThat(Arrays.equals(
                        (byte[]) Tiles.gather(decoded, decoded.domain())
                                .channel(0)
                                .values(),
                        Fixtures.raw(array, domain)))
                .isTrue();
    }

    @Test
    void boundsThatTheCoordinatesImplyAreNotWritten() {
        ListedNumbers centres = new ListedNumbers(Atom.DOUBLE, new double[] {1, 3});
        ListedNumbers polar = new ListedNumbers(Atom.DOUBLE, new double[] {80, 90})
                .within(new CellBounds<>(
                        new ListedNumbers(Atom.DOUBLE, new double[] {75, 85}),
                        new ListedNumbers(Atom.DOUBLE, new double[] {85, 90})));
        Axis implied = new Axis("y", Axis.Role.Y, Axis.NORTH, Optional.of(polar), Map.of());
        ListedNumbers narrow = centres.within(new CellBounds<>(centres, centres.moved(n -> 1)));
        Axis stated = new Axis("x", Axis.Role.X, "m", Optional.of(narrow), Map.of());
        assertThat(documentsOf(implied, stated, Optional.empty()))
                .contains("x_bnds")
                .doesNotContain("y_bnds");
    }

    @Test
    void gdalIsToldTheUnitOfScanAngles() {
        Optional<Coordinates> angles = Optional.of(new ListedNumbers(Atom.DOUBLE, new double[] {0.01, 0.02}));
        assertThat(documentsOf(
                        new Axis("y", Axis.Role.Y, "rad", angles, Map.of()),
                        new Axis("x", Axis.Role.X, "rad", angles, Map.of()),
                        Optional.of(ReferenceSystems.parse("+proj=geos +h=35785831 +datum=WGS84"))))
                .containsPattern("\"_CRS\":[^}]*UNIT[^,]*,35785831]");
    }

    /** The consolidated metadata that is written for a map of two by two cells. */
    private static String documentsOf(Axis y, Axis x, Optional<Crs> crs) {
        TiledArray array = Fixtures.array(Atom.SHORT, "[0:1,0:1]", 1, 2, 3, 4);
        Metadata meaning = new Metadata(List.of(y, x), List.of(Band.UNKNOWN), crs, Optional.empty(), Map.of(), true);
        byte[] zip = Fixtures.encode(
                Formats.encoder("zarr", "", new ArrayOutline(Atom.SHORT, array.domain(), NullSet.NONE, meaning, false)),
                array,
                4);
        try (ZipInputStream entries = new ZipInputStream(new ByteArrayInputStream(zip))) {
            while (!Objects.requireNonNull(entries.getNextEntry()).getName().equals(".zmetadata")) {
                entries.closeEntry();
            }
            return new String(entries.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void errorsNameTheChunkOrTheSetting() throws IOException {
        Map<String, byte[]> store = Objects.requireNonNull(samples().get("v3-transposed"));
        Objects.requireNonNull(store.get("c/0/1/0"))[20] ^= 1;
        byte[] damaged = zip("", store);
        Fixtures.assertRefused(
                () -> cells(read(damaged, "")), ErrorCode.CONVERSION_FAILED, "chunk c/0/1/0", "checksum");
        store.compute(
                "zarr.json",
                (key, text) -> new String(text, StandardCharsets.UTF_8)
                        .replace("gzip", "bz2")
                        .getBytes(StandardCharsets.UTF_8));
        byte[] unknown = zip("", store);
        Fixtures.assertRefused(() -> read(unknown, ""), ErrorCode.NOT_SUPPORTED, "zarr.json: codecs", "bz2");
        Fixtures.assertRefused(() -> read(Arrays.copyOf(unknown, 500), ""), ErrorCode.CONVERSION_FAILED, "cut off");
    }

    @Test
    void aDamagedArchiveGivesOnlyClearErrors() throws IOException {
        Damage.survives(zip("", Objects.requireNonNull(samples().get("v3-sharded"))), "store.zip", 5, 200);
    }

    /** An archive's own checksums would hide these from the codecs, so they are in folders. */
    @Test
    void aDamagedDocumentOrChunkGivesOnlyClearErrors(@TempDir Path root) throws IOException {
        for (Map.Entry<String, Map<String, byte[]>> store : samples().entrySet()) {
            Path folder = root.resolve(store.getKey());
            for (Map.Entry<String, byte[]> value : store.getValue().entrySet()) {
                Files.createDirectories(folder.resolve(value.getKey()).getParent());
                Files.write(folder.resolve(value.getKey()), value.getValue());
            }
            for (Map.Entry<String, byte[]> value : store.getValue().entrySet()) {
                if (value.getKey().matches("\\.zarray|zarr\\.json|(c/)?0.0.0")) {
                    Damage.survives(
                            value.getValue(),
                            folder.resolve(value.getKey()),
                            folder,
                            store.getKey().hashCode(),
                            25);
                }
            }
        }
    }
}
