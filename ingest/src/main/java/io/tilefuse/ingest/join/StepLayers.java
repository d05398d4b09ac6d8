package io.tilefuse.ingest.join;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.ingest.join.VariablePlacement.Step;
import io.tilefuse.model.space.Domain;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The steps of all files, sorted so that no layer has two for one place. The first layer is stored; the rest repeat it. */
public final class StepLayers {
    private record Place(Domain box, int firstChannel) {
        static Place of(Step step) {
            return new Place(step.box(), step.placement().firstChannel());
        }
    }

    private final CubePlan cube;
    private final List<List<Step>> layers = new ArrayList<>();
    private final Map<Place, List<Step>> claims = new HashMap<>();

    StepLayers(CubePlan cube) {
        this.cube = cube;
        cube.placements().stream().flatMap(VariablePlacement::steps).forEach(step -> {
            List<Step> rivals = claims.computeIfAbsent(Place.of(step), place -> new ArrayList<>(1));
            if (rivals.size() == layers.size()) {
                layers.add(new ArrayList<>());
            }
            layers.get(rivals.size()).add(step);
            rivals.add(step);
        });
        if (layers.size() > 1 && cube.joinedAxes().isEmpty()) {
            Step second = layers.get(1).get(0);
            throw ErrorCode.BAD_IMPORT
                    .error(
                            "%s and %s have no time to be joined along",
                            original(second).file(), second.file())
                    .advise(
                            "Say what their names mean, as in --pattern 'ndvi_{time:yyyyMMdd}.tif' or 'scene_{band}.tif'.");
        }
    }

    public List<Step> first() {
        return layers.get(0);
    }

    public List<List<Step>> repeats() {
        return layers.subList(1, layers.size());
    }

    /** The step of the first layer that another repeats. */
    private Step original(Step repeat) {
        return Objects.requireNonNull(claims.get(Place.of(repeat))).get(0);
    }

    /** Says that a repeat and its original do something at their place. */
    public String clash(Step repeat, String how) {
        return original(repeat).file() + " and " + repeat.file() + " " + how + cube.spell(repeat.box());
    }
}
