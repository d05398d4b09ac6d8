package io.tilefuse.storage.crash;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.StorageException;
import io.tilefuse.api.type.Atom;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Layout;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import io.tilefuse.storage.Store;
import io.tilefuse.storage.Transaction;
import io.tilefuse.storage.contract.ArrayWriter;
import io.tilefuse.storage.contract.Change;
import io.tilefuse.storage.contract.Snapshot;
import io.tilefuse.storage.h2.H2Folder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Opens the database that each of many crashes would leave. {@code -Dcrashes=100000} runs it at length. */
class CrashTest {
    private static final long SEED = Long.getLong("seed", 1);
    private static final double FAULT_RATE = 0.03;

    @TempDir
    Path folder;

    private long crashes;

    @Test
    void noCrashLosesOrTearsAWrite() throws IOException {
        Simulation life = simulate(SEED, 2, 0);
        assertThat(life.refusals()).isZero();
        assertThat(faults(life, SEED, 40)).isEmpty();
    }

    @Test
    void nothingIsAcknowledgedOnTheStrengthOfAFailedWriteOrSync() throws IOException {
        Simulation life = simulate(SEED, 3, FAULT_RATE);
        assertThat(life.refusals()).isPositive();
        assertThat(faults(life, SEED, 40)).isEmpty();
    }

    /** Without checkpoints, as in format 1, the same crashes do harm. So the simulator can tell. */
    @Test
    void theStateThatH2FindsByItselfIsNotAlwaysRight() throws IOException {
        Simulation life = simulate(SEED, 2, 0);
        Random random = new Random(SEED);
        boolean harmed = false;
        for (int moment = life.lastMoment(); moment >= life.firstMoment() && !harmed; moment--) {
            Files.writeString(folder.resolve(SEED + "/tilefuse.format"), "Tilefuse database, format 1");
            harmed = life.faultIn(life.crash(moment, MemoryDisk.Crash.TORN_WRITES, random), moment)
                    .isPresent();
        }
        assertThat(harmed).isTrue();
    }

    @Test
    void aTransactionThatHasLostItsTilesIsToldWhy() {
        MemoryDisk disk = new MemoryDisk();
        try (Store store = Store.open(H2Folder.open(folder, Duration.ZERO, disk), 0);
                Transaction unlucky = store.begin()) {
            Domain box = Domain.ofExtents(2);
            try (Change change = unlucky.change()) {
                change.createCollection("c", "LongSet1");
                ArrayWriter writer = change.insert("c", Atom.LONG, box, Layout.DEFAULT);
                writer.put(box, new Tile(box, List.of(new Channel(Atom.LONG, new int[] {1, 2}, null))));
                writer.finish();
                change.commit();
            }
            disk.dieAt(disk.now());
            try (Change other = store.change()) {
                other.createCollection("d", "LongSet1");
                assertThatThrownBy(other::commit).hasMessageContaining("killed");
            }
            try (Snapshot own = unlucky.snapshot()) {
                TileRef tile = own.collection("c").arrays().get(0).tiles(box).get(0);
                assertThatThrownBy(tile::load).hasMessageContaining("a write to the database file failed");
            }
        }
    }

    /** One thread takes a batch to the disk while the others insert the next. The disk dies later each time. */
    @Test
    void aLoadOnSeveralThreadsIsWholeOrAbsent() throws IOException {
        byte[] cells = new byte[1 << 20];
        new Random(SEED).nextBytes(cells);
        Domain all = Domain.ofExtents(40L * cells.length);
        boolean acknowledged = false;
        for (int events = 0; !acknowledged; events += 3) {
            Path place = Files.createDirectory(folder.resolve("load" + events));
            MemoryDisk disk = new MemoryDisk();
            try (Store store = Store.open(H2Folder.open(place, Duration.ZERO, disk), 0);
                    Change change = store.change()) {
                change.createCollection("c", "GreySet1");
                ArrayWriter writer = change.insert("c", Atom.CHAR, all, Layout.DEFAULT);
                disk.dieAt(disk.now() + events);
                acknowledged = load(writer, cells, change);
            }
            MemoryDisk left = disk.after(disk.now(), MemoryDisk.Crash.TORN_WRITES, new Random(events));
            try (Store store = Store.open(H2Folder.open(place, Duration.ZERO, left), 0);
                    Snapshot found = store.snapshot()) {
                if (acknowledged || found.hasCollection("c")) {
                    assertThat(found.collection("c").arrays().get(0).tiles(all))
                            .hasSize(40)
                            .allMatch(tile -> Arrays.equals(
                                    (byte[]) tile.load().channel(0).values(), cells));
                }
            }
        }
    }

    /** Says whether the write was acknowledged. */
    private static boolean load(ArrayWriter writer, byte[] cells, Change change) {
        List<Channel> channels = List.of(new Channel(Atom.CHAR, cells, null));
        ExecutorService threads = Executors.newFixedThreadPool(3);
        try {
            CompletableFuture.allOf(writer.boxes().stream()
                            .map(box ->
                                    CompletableFuture.runAsync(() -> writer.put(box, new Tile(box, channels)), threads))
                            .toArray(CompletableFuture<?>[]::new))
                    .join();
            writer.finish();
            change.commit();
            return true;
        } catch (CompletionException | StorageException failure) {
            assertThat(failure).hasMessageContaining("killed");
            return false;
        } finally {
            threads.shutdown();
        }
    }

    @Test
    void anUpgradeThatIsCutShortStartsOver() throws IOException {
        Simulation life = simulate(SEED, 1, 0);
        Random random = new Random(SEED);
        boolean finished = false;
        for (int events = 0; !finished; events++) {
            Files.writeString(folder.resolve(SEED + "/tilefuse.format"), "Tilefuse database, format 1");
            MemoryDisk disk = life.crash(life.lastMoment(), MemoryDisk.Crash.KILL, random);
            disk.dieAt(disk.now() + events);
            finished = life.opens(disk);
            MemoryDisk left = disk.after(disk.now(), MemoryDisk.Crash.TORN_WRITES, random);
            assertThat(life.faultIn(left, life.lastMoment()))
                    .as("after %d writes and syncs", events)
                    .isEmpty();
        }
    }

    @Test
    @EnabledIfSystemProperty(named = "crashes", matches = "\\d+")
    void atLength() throws IOException {
        for (long seed = SEED; crashes < Long.getLong("crashes"); seed++) {
            assertThat(faults(simulate(seed, 3, seed % 3 == 0 ? FAULT_RATE : 0), seed, Integer.MAX_VALUE))
                    .isEmpty();
            System.out.printf("seed %d: %,d crashes so far%n", seed, crashes);
        }
    }

    private Simulation simulate(long seed, int steps, double faultRate) throws IOException {
        return new Simulation(Files.createDirectory(folder.resolve(Long.toString(seed))), seed, steps, faultRate);
    }

    /** Tries each kind of crash at up to about so many moments. The files of one that did harm are kept. */
    private List<String> faults(Simulation life, long seed, int moments) throws IOException {
        List<String> faults = new ArrayList<>();
        int stride = Math.max(1, (life.lastMoment() - life.firstMoment()) / moments);
        for (int moment = life.lastMoment(); moment >= life.firstMoment(); moment -= stride) {
            for (MemoryDisk.Crash crash : MemoryDisk.Crash.values()) {
                crashes++;
                long draw = seed << 32 | moment;
                String fault = life.faultIn(life.crash(moment, crash, new Random(draw)), moment)
                        .orElse(null);
                if (fault != null) {
                    Path kept = Path.of("target", "crash-%d-%d-%s".formatted(seed, moment, crash));
                    faults.add(kept + ": " + fault);
                    keep(life.crash(moment, crash, new Random(draw)), kept);
                }
            }
        }
        return faults;
    }

    private static void keep(MemoryDisk left, Path kept) throws IOException {
        for (String name : left.names()) {
            Files.write(Files.createDirectories(kept).resolve(name), left.bytesOf(name));
        }
    }
}
