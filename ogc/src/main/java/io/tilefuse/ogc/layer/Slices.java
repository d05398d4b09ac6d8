package io.tilefuse.ogc.layer;

import io.tilefuse.ogc.ows.OwsException;
import io.tilefuse.ogc.ows.OwsParameters;
import io.tilefuse.views.maps.Plane;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Which slices of a layer a request means. */
public record Slices(Layer layer, OwsParameters parameters) {
    private static final int MOST = 10_000;

    /** Each is searched for along its axis. */
    private static final int MOST_ITEMS = 1000;

    /** So many slices give the range of colours for all. */
    private static final int SAMPLES = 16;

    /** Multiples of this spread evenly over the unit interval, and in no period, so they do not all hit one season. */
    private static final double GOLDEN = (Math.sqrt(5) - 1) / 2;

    /** The lowest first. A dimension that is not named is at its last step. */
    public List<Plane> chosen() {
        List<List<Long>> slices = List.of(List.of());
        for (LayerDimension dimension : layer.dimensions()) {
            List<Long> offsets = offsets(dimension);
            if ((long) slices.size() * offsets.size() > MOST) {
                throw OwsException.invalidValue(
                        dimension.parameter(), "makes more than %,d slices. Give a shorter range.", MOST);
            }
            slices = slices.stream()
                    .flatMap(before -> offsets.stream()
                            .map(offset -> Stream.concat(before.stream(), Stream.of(offset))
                                    .toList()))
                    .toList();
        }
        return slices.stream().map(layer.globe().plane()::sliced).toList();
    }

    /** Slices from all dates, at the level that is drawn on top. They are the same whichever date is asked for. */
    List<Plane> forColours(Plane top) {
        return IntStream.range(0, SAMPLES)
                .mapToObj(sample -> {
                    List<Long> offsets = new ArrayList<>(top.slice());
                    for (int n = 0; n < offsets.size(); n++) {
                        LayerDimension dimension = layer.dimensions().get(n);
                        if (dimension.sharesColours()) {
                            offsets.set(n, spread(sample, n, dimension.last() + 1));
                        }
                    }
                    return offsets;
                })
                .distinct()
                .map(top::sliced)
                .toList();
    }

    /** The first sample is the last step, which a map shows by default. */
    private static long spread(int sample, int dimension, long steps) {
        return steps
                - 1
                - (steps <= SAMPLES ? sample % steps : (long) (sample * (dimension + 1) * GOLDEN % 1 * (double) steps));
    }

    private List<Long> offsets(LayerDimension dimension) {
        Optional<String> given = dimension.parameters().stream()
                .filter(name -> !parameters.list(name).isEmpty())
                .findFirst();
        List<String> items = given.map(parameters::list).orElse(List.of("default"));
        if (items.size() > MOST_ITEMS) {
            throw OwsException.invalidValue(given.orElseThrow(), "may list at most %,d values", MOST_ITEMS);
        }
        return (given.isEmpty()
                        ? LongStream.of(dimension.last())
                        : items.stream().flatMapToLong(dimension::offsetsOf))
                .limit(MOST + 1L)
                .boxed()
                .toList();
    }
}
