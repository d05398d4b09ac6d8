package io.tilefuse.engine.sort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.contract.CellSource;
import io.tilefuse.formats.io.Spool;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SortOrderTest {
    private static final long SEED = 4217;
    private static final long AMPLE = 1 << 24;
    private static final long ONE_MERGE = 96_000;
    private static final long MANY_MERGES = 0;

    private final Random random = new Random(SEED);
    private final List<Spool> spools = new ArrayList<>();

    @AfterEach
    void closeSpools() {
        spools.forEach(Spool::close);
    }

    @ParameterizedTest
    @EnumSource(Atom.class)
    void agreesWithAStableSortWhateverTheMemory(Atom type) {
        Channel keys = randomKeys(type, 12_345);
        for (boolean descending : new boolean[] {false, true}) {
            long[] expected = naiveOrder(keys, descending);
            for (long memory : new long[] {AMPLE, ONE_MERGE, MANY_MERGES}) {
                assertThat(order(keys, descending, memory))
                        .as("seed %d, descending %b, %d bytes", SEED, descending, memory)
                        .isEqualTo(expected);
            }
        }
    }

    @Test
    void sortsCountsAroundTheLengthOfARun() {
        for (int count : new int[] {1, 2, 255, 256, 257, 512, 513, 1024, 1025}) {
            Channel keys = randomKeys(Atom.SHORT, count);
            assertThat(order(keys, false, MANY_MERGES)).as("%d keys", count).isEqualTo(naiveOrder(keys, false));
        }
    }

    @Test
    void zerosTieAndNanComesLast() {
        double[] values = {Double.NaN, 0.0, Double.POSITIVE_INFINITY, -0.0, -1, Double.longBitsToDouble(-1), 0.0};
        Channel keys = new Channel(Atom.DOUBLE, values, null);
        assertThat(order(keys, false, AMPLE)).containsExactly(4, 1, 3, 6, 2, 0, 5);
        assertThat(order(keys, true, AMPLE)).containsExactly(2, 1, 3, 6, 4, 0, 5);
    }

    @Test
    void spillsOnlyWhenItMustAndKeepsOnlyTheResult() {
        Channel keys = randomKeys(Atom.LONG, 10_000);
        order(keys, false, AMPLE);
        assertThat(spools).isEmpty();

        order(keys, false, ONE_MERGE);
        assertThat(spools).hasSize(2);
        assertThatIllegalStateException().isThrownBy(() -> spools.get(0).read(0, ByteBuffer.allocate(1)));
    }

    private long[] order(Channel keys, boolean descending, long memory) {
        TiledArray order = SortOrder.of(keys.type(), keys.length(), inPieces(keys), descending, this::spool, memory);
        assertThat(order.cellType()).isEqualTo(Atom.INT64);
        assertThat(order.domain()).isEqualTo(Domain.ofExtents(keys.length()));
        return order.tiles(order.domain()).stream()
                .flatMapToLong(
                        tile -> Arrays.stream((long[]) tile.load().channel(0).values()))
                .toArray();
    }

    private Spool spool() {
        Spool spool = new Spool(0);
        spools.add(spool);
        return spool;
    }

    private CellSource inPieces(Channel keys) {
        Queue<Tile> pieces = new ArrayDeque<>();
        for (int done = 0; done < keys.length(); ) {
            int length = Math.min(keys.length() - done, 1 + random.nextInt(700));
            Tile piece = Tile.allocate(List.of(keys.type()), Domain.ofExtents(length));
            System.arraycopy(keys.values(), done, piece.channel(0).values(), 0, length);
            pieces.add(piece);
            done += length;
        }
        return pieces::poll;
    }

    /** Half of the keys come from a few extreme values, so that there are many ties. */
    private Channel randomKeys(Atom type, int count) {
        long[] extremes = {type.least(), type.greatest(), 0, 1, type.fromDouble(-0.0), type.fromDouble(Double.NaN)};
        Channel keys = Channel.allocate(type, count);
        for (int n = 0; n < count; n++) {
            long any = type.isFloating() ? type.fromDouble(random.nextGaussian()) : random.nextLong();
            long bits = random.nextBoolean() ? extremes[random.nextInt(extremes.length)] : any;
            keys.set(n, type == Atom.BOOL ? bits & 1 : bits);
        }
        return keys;
    }

    private static long[] naiveOrder(Channel keys, boolean descending) {
        Atom type = keys.type();
        Comparator<Long> ascending = switch (type) {
            case FLOAT, DOUBLE -> Comparator.comparingDouble(bits -> type.toDouble(bits) + 0.0);
            case UINT64 -> Long::compareUnsigned;
            default -> Long::compare;
        };
        Comparator<Long> order = Comparator.<Long, Boolean>comparing(bits -> Double.isNaN(type.toDouble(bits)))
                .thenComparing(descending ? ascending.reversed() : ascending);
        return IntStream.range(0, keys.length())
                .boxed()
                .sorted(Comparator.comparing(keys::get, order))
                .mapToLong(n -> n)
                .toArray();
    }
}
