package io.tilefuse.ingest.join;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.ingest.join.VariablePlacement.Step;
import io.tilefuse.model.space.Domain;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The steps of all files, sorted so that no layer has two for one place. The first layer is stored; the rest repeat it. */
public final class StepLayers {
    private final CubePlan cube;
    private final List<Integer> joinedAxes;
    private final int channels;
    private final List<List<Step>> layers = new ArrayList<>();

    StepLayers(CubePlan cube) {
        this.cube = cube;
        this.joinedAxes = cube.joinedAxes();
        this.channels = cube.cellType().channels().size();
        // A series may have millions of steps, so only a place that is repeated gets more than a bit.
        BitSet taken = new BitSet();
        Map<Integer, Integer> repeats = new HashMap<>();
        cube.placements().stream().flatMap(VariablePlacement::steps).forEach(step -> {
            int place = placeOf(step);
            int layer = taken.get(place) ? repeats.merge(place, 1, Integer::sum) : 0;
            taken.set(place);
            if (layer == layers.size()) {
                layers.add(new ArrayList<>());
            }
            layers.get(layer).add(step);
        });
        if (layers.size() > 1 && joinedAxes.isEmpty()) {
            Step second = layers.get(1).get(0);
            throw ErrorCode.BAD_IMPORT
                    .error(
                            "%s and %s have no time to be joined along",
                            original(second).file(), second.file())
                    .advise(
                            "Say what their names mean, as in --pattern 'ndvi_{time:yyyyMMdd}.tif' or 'scene_{band}.tif'.");
        }
    }

    /** Numbers the combinations of joined coordinates and channels, of which a cube has at most 2^30. */
    private int placeOf(Step step) {
        Domain box = step.box();
        Domain whole = cube.domain();
        long slice = 0;
        for (int axis : joinedAxes) {
            slice = slice * whole.extent(axis) + box.lo(axis) - whole.lo(axis);
        }
        return Math.toIntExact(slice * channels + step.placement().firstChannel());
    }

    public List<Step> first() {
        return layers.get(0);
    }

    public List<List<Step>> repeats() {
        return layers.subList(1, layers.size());
    }

    /** The step of the first layer that another repeats. */
    private Step original(Step repeat) {
        int place = placeOf(repeat);
        return first().stream()
                .filter(step -> placeOf(step) == place)
                .findFirst()
                .orElseThrow();
    }

    /** Says that a repeat and its original do something at their place. */
    public String clash(Step repeat, String how) {
        return original(repeat).file() + " and " + repeat.file() + " " + how + cube.spell(repeat.box());
    }
}
