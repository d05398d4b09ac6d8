package io.tilefuse.formats.remote;

import static io.tilefuse.formats.Fixtures.assertRefused;
import static io.tilefuse.formats.remote.LoopbackFiles.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.FileAccess;
import io.tilefuse.formats.Fixtures;
import io.tilefuse.formats.Formats;
import io.tilefuse.formats.contract.DataFile;
import io.tilefuse.formats.contract.Dataset;
import io.tilefuse.formats.files.FileLocation;
import io.tilefuse.formats.files.KeyStore;
import io.tilefuse.formats.files.LocalFile;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.listing.FileResolver;
import io.tilefuse.formats.remote.LoopbackFiles.Asked;
import io.tilefuse.model.StopSignal;
import io.tilefuse.remote.Patience;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RemoteFileTest {
    private static final byte[] DATA = Fixtures.randomBytes(1, 5_000_000);
    private static final String ARRAY = """
            {"zarr_format": 2, "shape": [4], "chunks": [2], "dtype": "|u1", "fill_value": 9, "compressor": null}""";

    private final LoopbackFiles server = new LoopbackFiles();
    private final Map<String, String> environment = new HashMap<>(Map.of("AWS_ENDPOINT_URL", server.url("")));
    private FileAccess access = FileAccess.any();
    private Patience patience = new Patience(Duration.ofSeconds(30), 4, Duration.ofMillis(1));

    @TempDir
    Path folder;

    @AfterEach
    void stop() {
        server.close();
    }

    private FileResolver resolver() {
        environment.put("HOME", folder.toString());
        return new FileResolver(access, environment, patience);
    }

    private List<FileLocation> list(String text) {
        return resolver().list(List.of(text), Optional.empty()).files();
    }

    private Bytes open(String path) {
        server.files.putIfAbsent("/a.bin", DATA);
        return resolver().find(server.url(path)).open().bytes();
    }

    private static void assertReads(Bytes bytes, int position, int length) {
        ByteBuffer buffer = ByteBuffer.allocate(length);
        bytes.read(position, buffer);
        assertThat(Arrays.mismatch(buffer.array(), 0, length, DATA, position, position + length))
                .isEqualTo(-1);
    }

    private void put(String path, String text) {
        server.files.put(path, text.getBytes(StandardCharsets.UTF_8));
    }

    /** The metadata and the cells of its first variable. */
    private static List<Object> content(FileLocation location) {
        try (DataFile file = Formats.open(location)) {
            Dataset data = file.read(file.variables().get(0), DataFile.Reading.RAW);
            return List.of(data.metadata(), Fixtures.withHoles(data, 0));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachFormatReadsAsFromDisk(boolean ignoresRanges) throws IOException {
        server.ignoresRanges = ignoresRanges;
        Map<String, Path> samples = new HashMap<>();
        try (Stream<Path> files = Files.walk(Path.of("src/test/resources"))) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                server.files.put("/b/" + file, Files.readAllBytes(file));
                if (file.toString().matches(".*\\.(tif|png|jpg|nc|h5|npy|zip|csv)") && opens(file)) {
                    samples.putIfAbsent(file.toString().replaceFirst(".*\\.", ""), file);
                }
            }
        }
        assertThat(samples).containsKeys("tif", "nc");
        samples.values().forEach(file -> {
            List<Object> local = content(new LocalFile(file));
            assertThat(content(list(server.url("/b/" + file)).get(0))).isEqualTo(local);
            assertThat(content(list("s3://b/" + file).get(0))).isEqualTo(local);
        });
    }

    private static boolean opens(Path file) {
        try {
            return !content(new LocalFile(file)).isEmpty();
        } catch (RuntimeException refused) {
            return false;
        }
    }

    @Test
    void announcedRangesAreFetchedAloneAndNeighboursTogether() {
        Bytes bytes = open("/a.bin");
        server.asked.clear();
        // Holding its lock keeps the first from leaving before the last is announced.
        synchronized (bytes) {
            List.of(1_100_008, 3_000_000, 1_000_000).forEach(start -> bytes.expect(start, 100_000));
        }
        List.of(1_100_008, 3_000_000, 1_000_000).forEach(start -> assertReads(bytes, start, 100_000));
        assertThat(server.asked)
                .extracting(Asked::range)
                .containsExactlyInAnyOrder("bytes=1000000-1200007", "bytes=3000000-3099999");
    }

    @Test
    void smallReadsInOrderTakeFewRequests() {
        Bytes bytes = open("/a.bin");
        for (int at = 0; at < DATA.length; at += 10_000) {
            assertReads(bytes, at, 10_000);
        }
        assertThat(server.asked).hasSizeLessThan(10);
        assertThat(server.sent).hasValue(DATA.length);
    }

    @Test
    void aServerThatIgnoresRangesIsAskedOnce() {
        server.ignoresRanges = true;
        Bytes bytes = open("/a.bin");
        bytes.expect(4_000_000, 1000);
        assertReads(bytes, 4_000_000, 1000);
        assertReads(bytes, 7, 3_000_000);
        assertThat(server.asked).hasSize(1);
    }

    @Test
    void aServerMaySendLessThanIsAskedFor() {
        server.mostSent = 20_000;
        assertReads(open("/a.bin"), 10_000, 100_000);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFileThatChangesMidwayIsAnError(boolean ignoresConditions) {
        server.ignoresConditions = ignoresConditions;
        Bytes bytes = open("/a.bin");
        server.files.put("/a.bin", Fixtures.randomBytes(2, DATA.length));
        assertRefused(() -> assertReads(bytes, 900_000, 9), ErrorCode.CONVERSION_FAILED, "/a.bin: it changed");
        server.files.remove("/a.bin");
        assertRefused(() -> assertReads(bytes, 900_000, 9), ErrorCode.CONVERSION_FAILED, "/a.bin: no such file");
    }

    @Test
    void passingFailuresAreTriedAgain() {
        server.mishaps.addAll(List.of(status(503), status(429), exchange -> {
            exchange.getResponseHeaders().add("Content-Range", "bytes 0-99/" + DATA.length);
            exchange.getResponseHeaders().add("ETag", "\"" + Arrays.hashCode(DATA) + "\"");
            exchange.sendResponseHeaders(206, 100);
            exchange.getResponseBody().write(new byte[50]);
        }));
        assertReads(open("/a.bin"), 0, 1000);
        server.special.put("/b.bin", status(500));
        assertRefused(() -> open("/b.bin"), ErrorCode.CONVERSION_FAILED, "/b.bin", "500, in 4 tries");
    }

    @Test
    void aSilentServerIsGivenUp() {
        patience = new Patience(Duration.ofMillis(30), 2, Duration.ofMillis(1));
        server.special.put("/a.bin", exchange -> LockSupport.parkNanos(60_000_000_000L));
        assertRefused(() -> open("/a.bin"), ErrorCode.CONVERSION_FAILED, "timed out, in 2 tries");
    }

    @Test
    void aStoppedStatementWaitsNoLongerAndHindersNoOther() {
        Bytes bytes = open("/a.bin");
        CompletableFuture<Boolean> arrived = new CompletableFuture<>();
        server.mishaps.add(exchange -> {
            arrived.complete(true);
            LockSupport.parkNanos(60_000_000_000L);
        });
        StopSignal signal = () -> {
            if (arrived.isDone()) {
                throw ErrorCode.CANCELLED.error("stopped");
            }
        };
        StopSignal.Attachment attachment = signal.attach();
        try (attachment) {
            assertRefused(() -> assertReads(bytes, 900_000, 9), ErrorCode.CANCELLED, "stopped");
        }
        assertReads(bytes, 900_000, 9);
    }

    @Test
    void credentialsStayWithTheirServerAndOutOfTexts() {
        try (LoopbackFiles other = new LoopbackFiles()) {
            other.files.put("/a.bin", DATA);
            server.special.put("/moved.nc", status(302, "Location", other.url("/a.bin?signature=hush")));
            String url = server.url("/moved.nc?token=hush").replace("//", "//me:hush@");
            FileLocation file = resolver().find(url);
            assertReads(file.open().bytes(), 2_000_000, 9);

            assertThat(server.asked).extracting(Asked::authorization).containsExactly("Basic bWU6aHVzaA==");
            assertThat(other.asked).extracting(Asked::authorization).containsExactly("", "");
            assertThat(other.asked).extracting(Asked::url).containsOnly("/a.bin?signature=hush");
            assertThat(file.address()).isEmpty();
            assertThat(file.stamp().conclusive()).isFalse();
            assertThat(file + file.path() + file.stamp()).doesNotContain("hush");
            other.files.clear();
            for (String failing : List.of(url, url.replace("hush@", "hush/x@"), "s3://me:hush/x@bucket/a.nc")) {
                assertThatThrownBy(() -> resolver().find(failing).open())
                        .message()
                        .doesNotContain("hush");
            }
        }
    }

    @Test
    void aRedirectThatHasExpiredIsAskedForAgain() {
        server.special.put("/moved", status(307, "Location", "a.bin"));
        Bytes bytes = open("/moved");
        server.mishaps.add(status(403));
        assertReads(bytes, 900_000, 9);
        server.special.put("/loop", status(302, "Location", "/loop"));
        assertRefused(() -> open("/loop"), ErrorCode.CONVERSION_FAILED, "redirects more than");
        server.special.put("/local", status(302, "Location", folder.toUri().toString()));
        assertRefused(() -> open("/local"), ErrorCode.CONVERSION_FAILED, "no HTTP address");
    }

    @Test
    void thePolicyHoldsForRedirectsSidecarsAndBuckets() {
        access = FileAccess.none().withUrls(List.of(server.url("/open"), server.url("/one.png"), "s3://b/open"));
        server.special.put("/open/out", status(302, "Location", "../a.bin"));
        put("/one.png", "picture");
        put("/one.pgw", "1 0 0 -1 0 0");
        assertRefused(() -> open("/a.bin"), ErrorCode.FILE_NOT_ALLOWED, "--allow-url");
        assertRefused(() -> open("/open/out"), ErrorCode.FILE_NOT_ALLOWED, "redirects");
        assertRefused(() -> list("s3://b/open*"), ErrorCode.FILE_NOT_ALLOWED, "s3://b");
        assertRefused(() -> list("s3://b/open/../a.bin"), ErrorCode.FILE_NOT_ALLOWED, "s3://b");
        assertThat(resolver().find(server.url("/one.png")).sidecars()).isEmpty();
        assertThat(server.asked).extracting(Asked::url).containsOnly("/open/out");
    }

    @Test
    void sidecarsAreFoundAndCountInTheStamp() {
        put("/b/a b+c.png", "picture");
        for (String url : List.of(server.url("/b/a b+c.png"), "s3://b/a b+c.png")) {
            put("/b/a b+c.pgw", "old");
            FileLocation before = list(url).get(0);
            assertThat(before.sidecars()).extracting(FileLocation::name).containsExactly("a b+c.pgw");
            String stamp = before.stamp().cacheKey();
            assertThat(resolver().find(before.address().orElseThrow()).stamp().cacheKey())
                    .isEqualTo(stamp);
            put("/b/a b+c.pgw", "new");
            assertThat(list(url).get(0).stamp().cacheKey()).isNotEqualTo(stamp);
        }
    }

    @Test
    void globsAndFoldersOfABucketSpanItsPages() {
        Stream.of("1.nc", "2 +é.nc", "3.nc", "4.txt", "5.nc", "in/6.nc", "s.zarr/.zarray", "s.zarr/0")
                .forEach(name -> put("/b/d/" + name, name));
        assertThat(list("s3://b/d/*.nc"))
                .extracting(FileLocation::name)
                .containsExactly("1.nc", "2 +é.nc", "3.nc", "5.nc");
        assertThat(list("s3://b/*/**/[3-6].nc")).extracting(FileLocation::name).containsExactly("3.nc", "5.nc", "6.nc");
        assertThat(list("s3://b/d")).hasSize(6).last().hasToString("s3://b/d/s.zarr");
        assertThat(list(server.url("/b/d/{1,3}.nc"))).hasSize(2);
        assertRefused(() -> list(server.url("/b/d/*.nc")), ErrorCode.BAD_IMPORT, "lists no folders");

        FileLocation listed = list("s3://b/d/1*").get(0);
        put("/b/d/1.nc", "next");
        assertRefused(listed::open, ErrorCode.CONVERSION_FAILED, "s3://b/d/1.nc: it changed");
    }

    @Test
    void aBucketIsSignedForTheRegionThatItNames() {
        environment.putAll(Map.of("AWS_ACCESS_KEY_ID", "id", "AWS_SECRET_ACCESS_KEY", "hush"));
        put("/b/a.nc", "cells");
        server.mishaps.add(status(301, "x-amz-bucket-region", "eu-north-1"));
        assertThat(resolver().find("s3://b/a.nc").open().bytes().size()).isEqualTo(5);
        assertThat(server.asked)
                .extracting(asked -> asked.authorization().split("/")[2])
                .containsExactly("us-east-1", "eu-north-1");
    }

    @Test
    void aZarrStoreIsFoundByListingOrByItsConsolidatedMetadata() {
        put("/b/store/.zgroup", "{\"zarr_format\": 2}");
        put("/b/store/v/.zarray", ARRAY);
        put("/b/store/v/0", "AB");
        assertThat(content(list("s3://b/store").get(0)).get(1)).isEqualTo("65.0 66.0 9.0 9.0");
        assertRefused(() -> content(list(server.url("/b/store")).get(0)), ErrorCode.CONVERSION_FAILED, "consolidated");
        put("/b/store/.zmetadata", "{\"metadata\": {\".zgroup\": {}, \"v/.zarray\": {\"stale\": 1}}}");
        assertThat(content(list(server.url("/b/store")).get(0)))
                .isEqualTo(content(list("s3://b/store").get(0)));
        assertThat(list("s3://b/store").get(0).stamp().conclusive()).isFalse();

        server.special.put("/b/store/v/1", status(403));
        assertRefused(() -> content(list("s3://b/store").get(0)), ErrorCode.CONVERSION_FAILED, "v/1", "denied");

        server.special.put("/b/store/v/.zarray", status(403));
        for (String url : List.of("s3://b/store", server.url("/b/store"))) {
            assertRefused(() -> content(list(url).get(0)), ErrorCode.CONVERSION_FAILED, "v/.zarray", "denied");
        }
    }

    @Test
    void aListedSidecarThatIsForbiddenIsAnError() throws IOException {
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        ImageIO.write(new BufferedImage(2, 2, BufferedImage.TYPE_BYTE_GRAY), "png", png);
        server.files.put("/b/a.png", png.toByteArray());
        for (String sidecar : List.of("/b/a.pgw", "/b/a.png.aux.xml")) {
            put(sidecar, "unread");
            server.special.put(sidecar, status(403));
            assertRefused(() -> content(list("s3://b/a.png").get(0)), ErrorCode.CONVERSION_FAILED, sidecar, "denied");
            server.files.remove(sidecar);
        }
    }

    @Test
    void aChunkThatIsWrittenAfterItsStoreWasOpenedIsAnError() {
        put("/s.zarr/.zarray", ARRAY);
        put("/s.zarr/0", "AB");
        KeyStore store = list(server.url("/s.zarr")).get(0).asFolder().orElseThrow();
        long second = System.currentTimeMillis() / 1000;
        while (System.currentTimeMillis() / 1000 == second) {
            LockSupport.parkNanos(10_000_000);
        }
        server.dates.put("/s.zarr/0", DateTimeFormatter.RFC_1123_DATE_TIME.format(ZonedDateTime.now(ZoneOffset.UTC)));
        assertRefused(() -> store.read("0", KeyStore.WHOLE, Bytes::size), ErrorCode.CONVERSION_FAILED, "it changed");

        // An array that is written anew may get the very same document, and S3 then gives that the same ETag.
        server.dates.put("/s.zarr/.zarray", server.dates.get("/s.zarr/0"));
        assertRefused(() -> store.read("1", KeyStore.WHOLE, Bytes::size), ErrorCode.CONVERSION_FAILED, "it changed");
    }

    @Test
    void anAbsentChunkIsAnErrorOnceItsArrayIsDeletedOrWrittenAnew() {
        put("/s.zarr/.zarray", ARRAY);
        KeyStore store = list(server.url("/s.zarr")).get(0).asFolder().orElseThrow();
        assertThat(store.read("0", KeyStore.WHOLE, Bytes::size)).isEmpty();

        put("/s.zarr/.zarray", ARRAY + " ");
        assertRefused(() -> store.read("0", KeyStore.WHOLE, Bytes::size), ErrorCode.CONVERSION_FAILED, "it changed");
        server.files.remove("/s.zarr/.zarray");
        assertRefused(() -> store.read("1", KeyStore.WHOLE, Bytes::size), ErrorCode.CONVERSION_FAILED, "it changed");
    }

    @Test
    void aMemberOfARemoteArchiveIsFoundAgain() throws IOException {
        ByteArrayOutputStream archive = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(archive)) {
            zip.putNextEntry(new ZipEntry("in: it/a.nc"));
            zip.write(DATA, 0, 100_000);
        }
        server.files.put("/all.zip", archive.toByteArray());
        FileLocation member = resolver()
                .list(List.of(server.url("/all.zip")), Optional.empty())
                .unpacked(List.of())
                .get(0)
                .location();
        assertReads(resolver().find(member.address().orElseThrow()).open().bytes(), 0, 100_000);
    }
}
