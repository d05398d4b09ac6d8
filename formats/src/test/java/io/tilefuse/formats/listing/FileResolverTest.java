package io.tilefuse.formats.listing;

import static io.tilefuse.formats.Fixtures.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.FileAccess;
import io.tilefuse.formats.files.FileLocation;
import io.tilefuse.formats.files.KeyStore;
import io.tilefuse.formats.files.OpenBytes;
import io.tilefuse.formats.io.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileResolverTest {
    @TempDir
    Path folder;

    @TempDir
    Path outside;

    private Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    private List<FileLocation> list(String text) {
        return new FileResolver(FileAccess.within(folder))
                .list(List.of(text), Optional.empty())
                .files();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            *.nc            | a1.nc a2.nc b[1].nc
            a?.nc           | a1.nc a2.nc
            a[!1].*         | a2.nc
            b[1].nc         | b[1].nc
            {a2,a1,a2}.nc   | a1.nc a2.nc
            **/*.nc         | a1.nc a2.nc b[1].nc c.nc d.nc
            */deep/*        | d.nc
            x[0]/*.nc       | c.nc
            x[0]/**         | c.nc d.nc
            p.*             | p.tif
            *.zarr          | s.zarr
            .               | a1.nc a2.nc b[1].nc p.tif s.zarr c.nc d.nc
            """)
    void namesAreExpandedAsInAShell(String typed, String names) throws IOException {
        for (String name : "a1.nc a2.nc b[1].nc .h.nc x[0]/c.nc x[0]/deep/d.nc p.tif p.tfw s.zarr/.zarray".split(" ")) {
            write(name, name);
        }
        assertThat(list(typed).stream().map(FileLocation::name).collect(Collectors.joining(" ")))
                .isEqualTo(names);
    }

    @Test
    void manyStarsFailQuickly() throws IOException {
        write("a".repeat(200), "");
        assertRefused(() -> list("*a".repeat(60) + "b"), ErrorCode.BAD_IMPORT, "no file matches");
        assertRefused(() -> list("{a,b}".repeat(60)), ErrorCode.LIMIT_EXCEEDED, "braces");
    }

    @Test
    void nothingLeadsOutOfTheDataFolder() throws IOException {
        Path secret = Files.writeString(outside.resolve("secret.nc"), "hush");
        write("p.png", "picture");
        write("s.zarr/.zarray", "{}");
        for (String link : List.of("link.nc", "p.pgw", "s.zarr/0")) {
            Files.createSymbolicLink(folder.resolve(link), secret);
        }
        Files.createSymbolicLink(folder.resolve("away"), outside);
        Files.createSymbolicLink(folder.resolve("s.zarr/c"), outside);
        String up = folder.relativize(outside).toString();

        for (String typed : List.of("link.nc", "*.nc", "away/*.nc", up + "/*.nc", outside + "/*")) {
            assertRefused(() -> list(typed).get(0).open(), ErrorCode.FILE_NOT_ALLOWED, "data folder");
        }
        for (String typed : List.of("aw*/*.nc", "*.zarr/../" + up + "/secret.nc", "*.zarr/../" + up + "/none.nc")) {
            assertRefused(() -> list(typed), ErrorCode.BAD_IMPORT, "no file matches");
        }
        assertRefused(() -> list("p.png").get(0).sidecars().get(0).open(), ErrorCode.FILE_NOT_ALLOWED, "p.pgw");
        KeyStore store = list("s.zarr").get(0).asFolder().orElseThrow();
        for (String key : List.of("0", "c/secret.nc", "c/none.nc")) {
            assertRefused(() -> store.read(key, KeyStore.WHOLE, Bytes::size), ErrorCode.FILE_NOT_ALLOWED, "link");
        }
    }

    @Test
    void aFileThatIsRewrittenWithItsOldSizeAndDateIsNoticed() throws IOException {
        Path path = write("a.nc", "old");
        FileTime date = Files.getLastModifiedTime(path);
        FileLocation file = list("a.nc").get(0);
        assertThat(list("*.nc").get(0).stamp()).isEqualTo(file.stamp());
        try (OpenBytes open = file.open()) {
            Files.setLastModifiedTime(write("a.nc", "new"), date);
            assertRefused(
                    () -> open.bytes().read(0, ByteBuffer.allocate(3)),
                    ErrorCode.CONVERSION_FAILED,
                    "a.nc: it changed");
        }
        assertThat(list("a.nc").get(0).stamp()).isNotEqualTo(file.stamp());
    }

    @Test
    void aStampCoversSidecarsAndChunks() throws IOException {
        write("p.tif", "picture");
        write("s.zarr/.zarray", "{}");
        Path removed = write("s.zarr/c/1", "old");
        write("s.zarr/0", "old");
        List<FileLocation> before = list(".");
        List<String> keys = before.stream().map(file -> file.stamp().cacheKey()).toList();
        assertThat(list(".")).extracting(file -> file.stamp().cacheKey()).isEqualTo(keys);

        write("p.tif.aux.xml", "<PAMDataset/>");
        write("s.zarr/0", "new");
        Files.delete(removed);
        assertThat(list(".")).extracting(file -> file.stamp().cacheKey()).doesNotContainAnyElementsOf(keys);
        KeyStore store = before.get(1).asFolder().orElseThrow();
        for (String key : List.of("0", "c/1")) {
            assertRefused(() -> store.read(key, KeyStore.WHOLE, Bytes::size), ErrorCode.CONVERSION_FAILED, "changed");
        }
    }

    @ParameterizedTest
    @CsvSource({"s.zarr, true", "s.zarr, false", "s.zarr/c, false"})
    void aFolderOfAStoreThatIsSwappedIsNotRead(String swapped, boolean byLink) throws IOException {
        for (String name : List.of("old/.zarray", "old/c/0", "old/c/1", "new/.zarray", "new/c/0")) {
            write(name, name);
        }
        if (byLink) {
            Files.createSymbolicLink(folder.resolve("s.zarr"), Path.of("old"));
        } else {
            Files.move(folder.resolve("old"), folder.resolve("s.zarr"));
        }
        KeyStore store = list("s.zarr").get(0).asFolder().orElseThrow();
        assertThat(store.read("c/0", KeyStore.WHOLE, Bytes::size)).contains(7L);

        Path place = folder.resolve(swapped);
        Path next = folder.resolve(swapped.replace("s.zarr", "new"));
        Files.move(place, folder.resolve("aside"));
        if (byLink) {
            Files.createSymbolicLink(place, next);
        } else {
            Files.move(next, place);
        }
        for (String key : List.of("c/0", "c/1")) {
            assertRefused(() -> store.read(key, KeyStore.WHOLE, Bytes::size), ErrorCode.CONVERSION_FAILED, "changed");
        }
    }

    @Test
    void whatIsAlmostAUrlIsRefusedWithoutItsCredentials() {
        for (String start : List.of("/vsicurl/https", " https", "/vsicurl/ftp")) {
            assertRefused(
                    () -> list(start + "://me:pw@h.test/a b.tif?sig=S"),
                    ErrorCode.BAD_IMPORT,
                    start + "://*****@h.test/a b.tif?*****\" is neither");
        }
    }
}
