package io.tilefuse.geometry.shape;

import static io.tilefuse.geometry.shape.ShapeSamples.assertRefused;
import static io.tilefuse.geometry.shape.ShapeSamples.vertices;
import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.model.space.Domain;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class FlatTest {
    private static final long SEED = 977;

    @Test
    void dropsTheNarrowestAxesAndTheEarlierOfEquals() {
        assertThat(new Flat(vertices("0 0 0, 9 1 0, 0 1 5")).keptAxes()).containsExactly(0, 2);
        assertThat(new Flat(vertices("4 0 0, 0 4 0, 0 0 4")).keptAxes()).containsExactly(1, 2);
    }

    @Test
    void keepsANarrowAxisThatTheOthersDoNotDetermine() {
        assertThat(new Flat(vertices("0 0 0, 9 9 0, 0 0 2")).keptAxes()).containsExactly(1, 2);
    }

    @Test
    void verticesThatAddNoDirectionAddNoAxis() {
        assertThat(new Flat(vertices("1 1 1, 1 1 1, 3 5 1, 5 9 1")).keptAxes()).containsExactly(1);
        assertThat(new Flat(vertices("1 1, 1 1")).keptAxes()).isEmpty();
    }

    @Test
    void roundsToNearestAndHalvesUp() {
        Flat.Formula falling = new Flat(vertices("0 1, 4 0, 8 -1")).solve(1, Domain.parse("[0:8]"));
        assertThat(LongStream.rangeClosed(0, 8).map(offset -> value(falling, offset)))
                .containsExactly(1L, 1L, 1L, 0L, 0L, 0L, 0L, -1L, -1L);
    }

    @Test
    void wholeSlopesNeedNoDivision() {
        Flat.Formula formula = new Flat(vertices("6 0 0, 0 6 0, 0 0 6")).solve(0, Domain.parse("[0:6,0:6]"));
        assertThat(formula).isEqualTo(new Flat.Formula(-6, 12, List.of(-1L, -1L), 1));
    }

    @Test
    void passesThroughItsVertices() {
        Random random = new Random(SEED);
        for (int round = 0; round < 300; round++) {
            int dimension = 2 + random.nextInt(4);
            Vertices vertices =
                    ShapeSamples.random(random, 2 + random.nextInt(dimension - 1), dimension, 1 + random.nextInt(200));
            Flat flat = new Flat(vertices);
            Domain region = vertices.box().select(flat.keptAxes());
            for (int n = 0; n < vertices.size(); n++) {
                long[] point = vertices.point(n);
                long[] offsets = flat.keptAxes().stream()
                        .mapToLong(axis -> point[axis] - vertices.box().lo(axis))
                        .toArray();
                for (int axis = 0; axis < dimension; axis++) {
                    assertThat(value(flat.solve(axis, region), offsets))
                            .as("seed %d, round %d", SEED, round)
                            .isEqualTo(point[axis]);
                }
            }
        }
    }

    @Test
    void refusesAnEquationThatWouldOverflow() {
        Flat flat = new Flat(vertices("0 0 0, 2000000011 7 1000003, 13 2000000033 999983"));
        assertRefused(ErrorCode.LIMIT_EXCEEDED, () -> flat.solve(2, Domain.parse("[0:2000000000,0:2000000000]")));
    }

    private static long value(Flat.Formula formula, long... offsets) {
        long dividend = formula.constant();
        for (int n = 0; n < offsets.length; n++) {
            dividend += formula.factors().get(n) * offsets[n];
        }
        assertThat(dividend).isNotNegative();
        return formula.least() + dividend / formula.divisor();
    }
}
