package io.tilefuse.formats.cf;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.formats.contract.DefaultNames;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.CellMethods;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.space.Domain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the other variables of a file say about where and when one of them holds, and what of that an array cannot keep. */
final class CfCoordinates {
    private static final String TIME = "time";

    private final Hierarchy hierarchy;
    private final String path;
    private final Variable variable;
    private final List<Variable> listed;
    private final Set<Variable> used = new HashSet<>();
    private final Set<String> omissions = new LinkedHashSet<>();
    private final List<Axis> axes = new ArrayList<>();
    private final Optional<Axis> scalarTime;
    private final Map<String, Attribute> scalars;

    CfCoordinates(Hierarchy hierarchy, String path) {
        this.hierarchy = hierarchy;
        this.path = path;
        this.variable = hierarchy.at(path).orElseThrow();
        this.listed = new ArrayList<>(hierarchy.linked(path, "coordinates"));
        listed.removeAll(hierarchy.linked(path, "grid_mapping"));

        DefaultNames names = new DefaultNames();
        Domain domain = variable.cells().domain();
        for (String dimension : variable.dimensions()) {
            axes.add(axisOf(dimension, dimension.isEmpty() ? "" : names.claim(dimension), domain.extent(axes.size())));
        }
        List<Variable> candidates = Stream.of(
                        hierarchy.near(path, TIME).stream(),
                        listed.stream(),
                        variable.dimensions().stream().flatMap(dimension -> coordinatesOf(dimension).stream()))
                .flatMap(each -> each)
                .filter(each -> !each.equals(variable) && variable.dimensions().containsAll(each.dimensions()))
                .toList();
        scalarTime = ForecastTimes.among(candidates)
                .flatMap(forecast -> dateByValidTime(forecast, domain))
                .or(() -> firstScalarTime(candidates));
        placeOnMesh();
        List<Variable> others =
                listed.stream().filter(ScalarCoordinates::tellsSeriesApart).toList();
        scalars = ScalarCoordinates.asAttributes(others);
        used.addAll(others);
        tell("Its scalar coordinates make no axis, and are kept as attributes: %s.", others);
        tellOfTheRest();
    }

    List<Axis> axes() {
        return axes;
    }

    Optional<Axis> scalarTime() {
        return scalarTime;
    }

    /** As attributes of the band. */
    Map<String, Attribute> scalars() {
        return scalars;
    }

    List<String> omissions() {
        return List.copyOf(omissions);
    }

    private void placeOnMesh() {
        MeshVariables.of(hierarchy, path, listed, axes.stream().anyMatch(Axis::isLatitude))
                .ifPresent(mesh -> {
                    used.addAll(List.of(mesh.longitudes(), mesh.latitudes()));
                    List<Axis> placed = new MeshPlacement(mesh, variable.dimensions(), omissions::add)
                            .applyTo(List.copyOf(axes), Georeference.placesAxes(hierarchy, path, axes));
                    Collections.copy(axes, placed);
                });
    }

    private Axis axisOf(String dimension, String name, long extent) {
        Axis axis = coordinatesOf(dimension).map(own -> read(name, own)).orElseGet(() -> AxisReader.bare(name));
        long count = axis.coordinates().map(Coordinates::size).orElse(extent);
        if (count != extent) {
            throw ErrorCode.CONVERSION_FAILED.error(
                    "%s has %d cells along %s, which has %d coordinates", path, extent, dimension, count);
        }
        return ClimatologyAxis.fromTime(axis)
                .filter(parts -> !variable.dimensions().contains(parts.name()))
                .orElse(axis);
    }

    /** The variable of the dimension's name, or else WRF's dates, or labels or times along it that the variable lists. */
    private Optional<Variable> coordinatesOf(String dimension) {
        return Stream.of(
                        hierarchy.near(path, dimension).stream(),
                        hierarchy.near(path, WrfTimes.NAME).filter(WrfTimes::holdsThem).stream(),
                        listed.stream().filter(each -> each.isText() || AxisReader.isTime(each)))
                .flatMap(each -> each)
                .filter(each -> !dimension.isEmpty() && each.dimensions().equals(List.of(dimension)))
                .findFirst();
    }

    private Axis read(String name, Variable coordinates) {
        used.add(coordinates);
        Axis axis = AxisReader.read(name, coordinates);
        Attributes attributes = Attributes.of(coordinates);
        if (axis.coordinates().isEmpty()) {
            omissions.add("Some values of %s are missing, so it gives no coordinates.".formatted(coordinates.name()));
            return axis;
        }
        if (axis.times().isEmpty() && attributes.text("units").contains(" since ")) {
            omissions.add("The unit or the calendar of %s gives no dates, so it stays numbers.".formatted(name));
        }
        if (!attributes.text("formula_terms").isEmpty()) {
            omissions.add("The formula that turns %s into heights or pressures is not kept.".formatted(name));
        }
        String bounds = attributes.text(BoundsReader.link(coordinates));
        if (bounds.isEmpty() || (axis.times().isPresent() && isInstantaneous(coordinates))) {
            return axis;
        }
        Optional<Variable> found = hierarchy.near(path, bounds);
        Optional<Axis> bounded = found.flatMap(ends -> new BoundsReader(coordinates, ends).addTo(axis));
        if (bounded.isEmpty()) {
            omissions.add("The bounds %s %s, so %s goes by its coordinates alone."
                    .formatted(bounds, found.isEmpty() ? "are not in the file" : "do not fit their coordinates", name));
        }
        return bounded.orElse(axis);
    }

    /** A model's snapshots may share their time, and its bounds, with its means. */
    private boolean isInstantaneous(Variable time) {
        return new CellMethods(Attributes.of(variable).text(CellMethods.ATTRIBUTE))
                .lastAlong(List.of(TIME, time.name()))
                .filter(entry ->
                        entry.method().equals("point") && !entry.words().contains("within"))
                .isPresent();
    }

    /** Puts the valid time in the place of the runs' axis, or else of the periods'. With neither, it is the scalar time. */
    private Optional<Axis> dateByValidTime(ForecastTimes forecast, Domain domain) {
        if (used.contains(forecast.later()) && !ForecastTimes.isPeriod(forecast.later())) {
            return Optional.empty();
        }
        int n = forecast.dimensions().stream()
                .mapToInt(variable.dimensions()::indexOf)
                .findFirst()
                .orElse(-1);
        Optional<Axis> valid = forecast.valid(times -> read(TIME, times))
                .filter(axis -> axis.times().orElseThrow().size() == (n < 0 ? 1 : domain.extent(n)));
        used.addAll(List.of(forecast.run(), forecast.later()));
        if (valid.isEmpty()) {
            omissions.add(
                    "Its valid times make no single axis, so the dates of %s are those on which the forecasts began."
                            .formatted(forecast.run().name()));
            return Optional.empty();
        }
        listed.stream().filter(ForecastTimes::isPeriod).forEach(used::add);
        omissions.add("Its forecasts are dated by their valid time. When each run began is not kept.");
        if (n < 0) {
            return valid;
        }
        axes.set(
                n,
                valid.get()
                        .renamed(
                                variable.dimensions().contains(TIME)
                                        ? axes.get(n).name()
                                        : TIME));
        return Optional.empty();
    }

    private Optional<Axis> firstScalarTime(List<Variable> candidates) {
        return axes.stream().anyMatch(axis -> axis.times().isPresent())
                ? Optional.empty()
                : candidates.stream()
                        .filter(each -> each.dimensions().isEmpty() && AxisReader.isTime(each))
                        .map(each -> read(each.name(), each))
                        .filter(axis -> axis.times().isPresent())
                        .findFirst();
    }

    /** A grid mapping says all that latitudes and longitudes with two axes do. */
    private void tellOfTheRest() {
        Map<Boolean, List<Variable>> rest = listed.stream()
                .filter(each -> !used.contains(each))
                .collect(Collectors.partitioningBy(AxisReader::isLatitudeOrLongitude));
        if (hierarchy.linked(path, "grid_mapping").isEmpty()) {
            tell(
                    "The array has no %s, since they are not axes. Import each with --variable, into a collection of its own.",
                    rest.getOrDefault(true, List.of()));
        }
        tell("Coordinates that are not axes are not kept: %s.", rest.getOrDefault(false, List.of()));
        if (ExperimentVersions.axisAmong(axes).isPresent()) {
            omissions.add("Its axis expver is gone: each cell has its final value, or else its preliminary one.");
        }
    }

    private void tell(String sentence, List<Variable> subjects) {
        if (!subjects.isEmpty()) {
            omissions.add(
                    sentence.formatted(subjects.stream().map(Variable::name).collect(Collectors.joining(" and "))));
        }
    }
}
