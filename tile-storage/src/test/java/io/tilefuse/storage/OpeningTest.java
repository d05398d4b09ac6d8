package io.tilefuse.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.StorageException;
import io.tilefuse.storage.location.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class OpeningTest {
    @TempDir
    Path folder;

    @Test
    void refusesANewerFormatWithoutTouchingIt() throws IOException {
        Path format = Files.writeString(folder.resolve("tilefuse.format"), "Tilefuse database, format 99\n");
        assertThatThrownBy(() -> CellSamples.open(folder, 0))
                .isInstanceOf(StorageException.class)
                .hasMessageContainingAll("format 99", "a later one");
        assertThat(folder.toFile().listFiles()).containsExactly(format.toFile());
    }

    @Test
    void waitsForTheFolderAndThenGivesUp() {
        CompletableFuture<Store> second;
        Path odd = folder.resolve("my data: 100%/it's #1?");
        try (Store first = CellSamples.open(odd, 0)) {
            assertThatThrownBy(() -> Store.open(Location.of(odd), 0, Duration.ofMillis(30)))
                    .isInstanceOf(StorageException.class)
                    .hasMessageContaining("in use by this very process");
            second = CompletableFuture.supplyAsync(() -> Store.open(Location.of(odd), 0, Duration.ofMinutes(1)));
            CellSamples.commit(first, change -> change.createCollection("c", "GreySet"));
        }
        try (Store store = second.join()) {
            assertThat(store.snapshot().collectionNames()).containsExactly("c");
        }
    }

    @Test
    void explainsPathsThatCannotWork() throws IOException {
        assertThatThrownBy(() -> CellSamples.open(folder.resolve("a;INIT=x"), 0))
                .isInstanceOf(StorageException.class)
                .hasMessageContaining("';'");
        assertThat(folder).isEmptyDirectory();
        Path file = Files.createFile(folder.resolve("file"));
        assertThatThrownBy(() -> CellSamples.open(file, 0))
                .isInstanceOf(StorageException.class)
                .hasMessageContaining("not a folder");
        assertThatThrownBy(() -> CellSamples.open(file.resolve("db"), 0))
                .isInstanceOf(StorageException.class)
                .hasMessageNotContaining("Exception");
    }

    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void aNewDatabaseIsItsOwnersAlone() throws IOException {
        Path fresh = folder.resolve("db");
        CellSamples.open(fresh, 0).close();
        Store.compact(Location.of(fresh), Duration.ZERO);
        assertThat(Files.getPosixFilePermissions(fresh)).isEqualTo(PosixFilePermissions.fromString("rwx------"));
        assertThat(Files.getPosixFilePermissions(fresh.resolve("tilefuse.mv.db")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void aLostFileIsNotAnEmptyDatabase() throws IOException {
        CellSamples.open(folder, 0).close();
        Files.delete(folder.resolve("tilefuse.mv.db"));
        assertThatThrownBy(() -> CellSamples.open(folder, 0))
                .isInstanceOf(StorageException.class)
                .hasMessageContaining("not found");
    }
}
