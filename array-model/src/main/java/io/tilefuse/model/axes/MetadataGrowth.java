package io.tilefuse.model.axes;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import java.util.List;
import java.util.stream.IntStream;

/** What becomes of an array's metadata when an update writes to it. */
public final class MetadataGrowth {
    private MetadataGrowth() {}

    /**
     * The metadata after a region has been written. Regular coordinates go on as far as the domain grows. Any others
     * would have to be guessed, so growing past them is an error.
     */
    public static Metadata afterUpdate(Metadata metadata, Domain before, Domain region) {
        Domain after = before.hull(region);
        List<Axis> axes = IntStream.range(0, after.dimension())
                .mapToObj(n -> grown(metadata.axes().get(n), before.interval(n), after.interval(n)))
                .toList();
        return metadata.withAxes(axes)
                .withBands(metadata.bands().stream().map(Band::withoutNodata).toList());
    }

    private static Axis grown(Axis axis, Interval before, Interval after) {
        return before.equals(after)
                ? axis
                : axis.map(coordinates -> {
                    if (coordinates instanceof RegularNumbers regular) {
                        return regular.stride(after.lo() - before.lo(), 1, after.extent());
                    }
                    throw ErrorCode.NO_SUCH_COORDINATE
                            .error(
                                    "the axis %s has coordinates for %s only, and this update would grow it to %s",
                                    axis.name(), before, after)
                            .advise("Add steps with rasql import, which takes their coordinates from the files.");
                });
    }
}
