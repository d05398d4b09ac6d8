package io.tilefuse.formats;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.tilefuse.api.RasqlException;
import io.tilefuse.formats.contract.DataFile;
import io.tilefuse.formats.contract.Dataset;
import io.tilefuse.formats.files.LocalFile;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.axes.MeshAxes;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.TileRef;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Assertions;

/** Damages a sound file in seeded ways. A reader may then give cells or a clear error, and nothing else. */
public final class Damage {
    /** For a file of some kilobytes, far more than any buffer and far less than a damaged length asks for. */
    private static final long MOST_ALLOCATED = 96 << 20;

    private static final int MOST_CELLS_READ = 1 << 16;
    private static final Duration HANG = Duration.ofMinutes(2);
    private static final long[] EXTREMES = {
        0, 1, -1, 0x7f, 0x80, 0xffff, 1 << 24, 1 << 29, Integer.MAX_VALUE, Integer.MIN_VALUE, Long.MAX_VALUE
    };
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private Damage() {}

    /** Reads every variable of this many damaged copies, or of as many as the property {@code damage.rounds} says. */
    public static void survives(byte[] file, String fileName, long seed, int rounds) {
        Assertions.assertTimeoutPreemptively(HANG, () -> {
            Path folder = Files.createTempDirectory("tilefuse-damage-");
            Path path = folder.resolve(fileName);
            try {
                survives(file, path, path, seed, rounds);
            } finally {
                Files.deleteIfExists(path);
                Files.delete(folder);
            }
        });
    }

    /** The same where the damaged file is one of those in the folder that is opened. It is left sound. */
    public static void survives(byte[] file, Path damaged, Path opened, long seed, int rounds) throws IOException {
        survives(file, damaged.getFileName().toString(), seed, rounds, copy -> {
            Files.write(damaged, copy);
            try {
                read(opened);
            } catch (RasqlException e) {
                assertThat(e.getMessage()).contains(opened.toString());
                throw e;
            }
        });
        Files.write(damaged, file);
    }

    /** The same for any reader of a file's bytes. */
    public static void survives(byte[] file, String name, long seed, int rounds, CopyReader reader) throws IOException {
        reader.read(file);
        Random random = new Random(seed);
        int refusals = 0;
        for (int round = 0; round < Integer.getInteger("damage.rounds", rounds); round++) {
            byte[] copy = mutant(file, random);
            String label = "%s, seed %d, round %d".formatted(name, seed, round);
            long before = THREADS.getCurrentThreadAllocatedBytes();
            try {
                reader.read(copy);
            } catch (RasqlException e) {
                refusals++;
                assertThat(e.getMessage()).as(label).doesNotContain("Exception");
            } catch (RuntimeException | VirtualMachineError e) {
                throw new AssertionError(label, e);
            }
            assertThat(THREADS.getCurrentThreadAllocatedBytes() - before)
                    .as("bytes allocated for " + label)
                    .isLessThan(MOST_ALLOCATED);
        }
        assertThat(refusals).as("copies of %s that were refused", name).isPositive();
    }

    public interface CopyReader {
        void read(byte[] copy) throws IOException;
    }

    private static byte[] mutant(byte[] file, Random random) {
        byte[] copy = file.clone();
        // Most formats describe themselves at the start, so half of the damage goes there.
        int at = random.nextInt(random.nextBoolean() ? file.length : Math.min(file.length, 1024));
        switch (random.nextInt(6)) {
            case 0 -> copy = Arrays.copyOf(file, at);
            case 1 -> copy[at] = (byte) (copy[at] ^ (1 << random.nextInt(Byte.SIZE)));
            case 2 -> copy[at] = (byte) random.nextInt();
            case 3 ->
                Arrays.fill(copy, at, Math.min(file.length, at + 1 + random.nextInt(64)), (byte) -random.nextInt(2));
            default -> {
                long number = EXTREMES[random.nextInt(EXTREMES.length)];
                int width = 2 << random.nextInt(3);
                boolean big = random.nextBoolean();
                for (int n = 0, start = at & -Math.min(width, 4); n < width && start + n < file.length; n++) {
                    copy[start + n] = (byte) (number >> (Byte.SIZE * (big ? width - 1 - n : n)));
                }
            }
        }
        return copy;
    }

    /** A damaged extent can make a sound but vast sparse array, of which two corners are read. */
    private static void read(Path path) {
        try (DataFile file = Formats.open(new LocalFile(path))) {
            for (String variable : file.variables()) {
                file.scalarTime(variable);
                Dataset dataset = file.read(variable, DataFile.Reading.UNPACKED);
                TiledArray cells = dataset.cells();
                Domain all = cells.domain();
                Domain cell = Domain.ofExtents(
                        LongStream.generate(() -> 1).limit(all.dimension()).toArray());
                long[] last =
                        IntStream.range(0, all.dimension()).mapToLong(all::hi).toArray();
                List<Domain> regions =
                        all.cells() <= MOST_CELLS_READ ? List.of(all) : List.of(cell, cell.movedTo(last));
                regions.forEach(region -> cells.tiles(region).forEach(TileRef::load));
                MeshAxes.of(dataset.metadata().axes())
                        .ifPresent(on -> on.window().mesh().digest());
            }
        }
    }
}
