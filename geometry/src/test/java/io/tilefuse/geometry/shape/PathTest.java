package io.tilefuse.geometry.shape;

import static io.tilefuse.geometry.shape.ShapeSamples.assertRefused;
import static io.tilefuse.geometry.shape.ShapeSamples.vertices;
import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tile.TileRef;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PathTest {
    private static final long SEED = 5531;

    @Test
    void followsTheDirectionWrittenWithSharedVerticesOnce() {
        assertThat(points(new Path(vertices("0 0, 4 2, 4 2, 0 0"), false)))
                .containsExactly("0 0", "1 0", "2 1", "3 1", "4 2", "3 2", "2 1", "1 1", "0 0");
        assertThat(points(new Path(vertices("7 7 7, 7 7 7"), false))).containsExactly("7 7 7");
    }

    @Test
    void aTieGoesWhereTheSumOfDoublesTakesIt() {
        for (int steps = 2; steps < 60; steps += 2) {
            for (int rise = -steps; rise <= steps; rise++) {
                List<String> points = points(new Path(vertices("0 0, " + steps + " " + rise), false));
                assertThat(points.get(steps / 2)).isEqualTo(summed(steps / 2, steps, rise));
            }
        }
    }

    @Test
    void aDiscretePathIsItsVertices() {
        assertThat(points(new Path(vertices("0 0, 9 5, 9 5, -3 2"), true)))
                .containsExactly("0 0", "9 5", "9 5", "-3 2");
    }

    @Test
    void anyWindowAgreesWithTheWholePath() {
        Random random = new Random(SEED);
        Path path = new Path(ShapeSamples.random(random, 12, 3, 8000), false);
        List<String> all = points(path);
        assertThat(path.tiles(path.domain())).hasSizeGreaterThan(1);
        for (int round = 0; round < 50; round++) {
            int first = random.nextInt(all.size() - 300);
            assertThat(points(path, Domain.of(List.of(new Interval(first, first + 299)))))
                    .as("seed %d, from %d", SEED, first)
                    .isEqualTo(all.subList(first, first + 300));
        }
    }

    @Test
    void knowsWhichAxesMoveEvenly() {
        Path path = new Path(vertices("9 5 0 0, 5 5 2 4, 1 5 4 0"), false);
        assertThat(path.stride(0)).hasValue(-1);
        assertThat(path.stride(1)).hasValue(0);
        assertThat(path.stride(2)).isEmpty();
        assertThat(path.stride(3)).isEmpty();
        assertThat(new Path(vertices("0, 30, 60"), true).stride(0)).hasValue(30);
    }

    @Test
    void findsItsPartInABox() {
        Path path = new Path(vertices("-3 -3, 9 9"), false);
        assertThat(path.partIn(Domain.parse("[0:5,2:20]"))).hasValue(new Interval(5, 8));
        assertThat(path.partIn(Domain.parse("[0:2,3:9]"))).isEmpty();
    }

    @Test
    void refusesTooManyPoints() {
        assertRefused(ErrorCode.LIMIT_EXCEEDED, () -> new Path(vertices("0 0, 50000000 1"), false));
        assertThat(new Path(vertices("0 0, 50000000 1"), true).length()).isEqualTo(2);
    }

    private static String summed(int taken, int steps, int rise) {
        double error = 0;
        int place = 0;
        for (int n = 0; n < taken; n++) {
            error += (double) rise / steps;
            if (Math.abs(error) > 0.5) {
                place += (int) Math.signum(error);
                error -= Math.signum(error);
            }
        }
        return taken + " " + place;
    }

    private static List<String> points(Path path) {
        return points(path, path.domain());
    }

    private static List<String> points(Path path, Domain region) {
        return path.tiles(region).stream()
                .map(TileRef::load)
                .flatMap(tile -> IntStream.range(0, tile.cells())
                        .mapToObj(n -> tile.channels().stream()
                                .map(axis -> Long.toString(axis.get(n)))
                                .collect(Collectors.joining(" "))))
                .toList();
    }
}
