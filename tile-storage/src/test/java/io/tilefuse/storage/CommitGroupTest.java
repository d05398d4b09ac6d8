package io.tilefuse.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.storage.catalog.Catalog;
import io.tilefuse.storage.catalog.CatalogMerge;
import io.tilefuse.storage.commit.Commit;
import io.tilefuse.storage.commit.CommitGroup;
import io.tilefuse.storage.commit.Versions;
import io.tilefuse.storage.h2.Disk;
import io.tilefuse.storage.h2.H2Folder;
import io.tilefuse.storage.jdbc.BaseDatabase;
import io.tilefuse.storage.jdbc.Staging;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommitGroupTest {
    @TempDir
    Path folder;

    private BaseDatabase database;
    private Versions versions;
    private long first;

    @BeforeEach
    void open() {
        database = H2Folder.open(folder, Duration.ZERO, Disk.SYSTEM).database();
        versions = new Versions(database);
        first = versions.latest().version();
    }

    @AfterEach
    void close() {
        database.close();
    }

    private Commit registering(String key) {
        return new Commit(database.stage(), head -> {
            assertThat(versions.latest().version())
                    .as("what readers see before the sync")
                    .isEqualTo(first);
            return head.withEntry(key, Optional.of(""));
        });
    }

    @Test
    void aConflictFailsOnlyItsOwnCommit() {
        Commit loser = new Commit(database.stage(), head -> {
            throw CatalogMerge.conflict("it");
        });
        List<Commit> winners = List.of(registering("a"), registering("b"));
        CommitGroup.store(new ArrayDeque<>(List.of(winners.get(0), loser, winners.get(1))), versions);
        winners.forEach(Commit::throwIfFailed);
        assertThatThrownBy(loser::throwIfFailed).hasMessageContaining("changed it first");
        assertThat(versions.latest().version()).isEqualTo(first + 2);
        assertThat(database.readCatalog().registry()).containsOnlyKeys("a", "b");
    }

    @Test
    void aFailureToWriteKeepsThoseBeforeItAndLeavesThoseBehindIt() {
        Commit stored = registering("a");
        Commit broken = registering("b");
        Commit later = registering("c");
        broken.staging().close();
        Queue<Commit> waiting = new ArrayDeque<>(List.of(stored, broken, later));
        CommitGroup.store(waiting, versions);
        stored.throwIfFailed();
        assertThatThrownBy(broken::throwIfFailed).hasMessageContaining("has ended");
        assertThat(waiting).containsExactly(later);
        assertThat(versions.latest().registry()).containsOnlyKeys("a");
    }

    @Test
    void everyCommitOfACrowdIsVisibleWhenItReturns() {
        ExecutorService threads = Executors.newFixedThreadPool(12);
        List<CompletableFuture<Void>> commits = IntStream.range(0, 60)
                .mapToObj(n -> CompletableFuture.runAsync(() -> register("key" + n, n % 10 == 0), threads))
                .toList();
        threads.shutdown();
        commits.forEach(CompletableFuture::join);
        assertThat(database.readCatalog().registry()).hasSize(60);
    }

    private void register(String key, boolean alone) {
        try (Staging staging = database.stage()) {
            Supplier<Catalog> commit = () -> {
                versions.commit(staging, head -> head.withEntry(key, Optional.of("")));
                return versions.latest();
            };
            assertThat((alone ? versions.exclusively(commit) : commit.get()).registry())
                    .containsKey(key);
        }
    }
}
