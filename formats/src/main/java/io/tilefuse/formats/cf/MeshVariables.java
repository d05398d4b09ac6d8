package io.tilefuse.formats.cf;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.mesh.MeshPart;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The variables that hold the latitudes and longitudes of a curvilinear grid. Their last two dimensions are the grid's. They
 * may have more, as WRF's have its time, if they do not change along those.
 */
record MeshVariables(
        Variable longitudes,
        Variable latitudes,
        Optional<Variable> cornerLongitudes,
        Optional<Variable> cornerLatitudes) {
    /** WRF's, which its preprocessor's files and old staggered variables do not list. */
    private static final Pattern WRF = Pattern.compile("X(LAT|LONG)(_[MUVC])?");

    /**
     * Those that a variable lists as its coordinates, or else the only ones in the file that fit it.
     *
     * @param isPlaced whether its own axes are in degrees. Further degrees are then data, such as where the air came from
     */
    static Optional<MeshVariables> of(Hierarchy hierarchy, String path, List<Variable> listed, boolean isPlaced) {
        Variable variable = hierarchy.at(path).orElseThrow();
        List<Variable> named =
                listed.stream().filter(each -> fits(each, variable)).toList();
        List<Variable> all = hierarchy.all().stream()
                .filter(each -> !isPlaced && fits(each, variable))
                .toList();
        List<Variable> ofWrf =
                all.stream().filter(each -> WRF.matcher(each.name()).matches()).toList();
        return Stream.of(named, ofWrf, all)
                .flatMap(candidates -> only(candidates, Axis.EAST)
                        .flatMap(east -> only(candidates, Axis.NORTH)
                                .filter(north -> north.dimensions().equals(east.dimensions()))
                                .map(north -> new MeshVariables(
                                        east,
                                        north,
                                        cornersOf(east, hierarchy, path),
                                        cornersOf(north, hierarchy, path))))
                        .stream())
                .findFirst();
    }

    private static boolean fits(Variable candidate, Variable variable) {
        List<String> dimensions = candidate.dimensions();
        return dimensions.size() >= 2
                && !candidate.isText()
                && !dimensions.contains("")
                && Set.copyOf(dimensions).size() == dimensions.size()
                && variable.dimensions().containsAll(dimensions)
                && !unitOf(candidate).isEmpty()
                && candidate.cells().cellType() instanceof Atom
                && IntStream.range(0, dimensions.size())
                        .allMatch(n -> candidate.cells().domain().extent(n)
                                == variable.cells()
                                        .domain()
                                        .extent(variable.dimensions().indexOf(dimensions.get(n))));
    }

    /** NEMO's have no more than their names to go by. */
    private static String unitOf(Variable variable) {
        String unit = AxisReader.unitOf(variable.name(), Attributes.of(variable));
        if (unit.equals(Axis.EAST) || unit.equals(Axis.NORTH)) {
            return unit;
        }
        if (WRF.matcher(variable.name()).matches() || variable.name().matches("nav_(lat|lon)")) {
            return variable.name().matches("(?i).*lat.*") ? Axis.NORTH : Axis.EAST;
        }
        return "";
    }

    private static Optional<Variable> only(List<Variable> candidates, String unit) {
        List<Variable> found = candidates.stream()
                .filter(each -> unitOf(each).equals(unit))
                .distinct()
                .toList();
        return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
    }

    private static Optional<Variable> cornersOf(Variable centres, Hierarchy hierarchy, String path) {
        long[] extents = centres.cells().domain().extents();
        long[] wanted = LongStream.concat(LongStream.of(extents), LongStream.of(MeshPart.CORNERS))
                .toArray();
        return Optional.of(Attributes.of(centres).text("bounds"))
                .filter(name -> !name.isEmpty())
                .flatMap(name -> hierarchy.near(path, name))
                .filter(each -> !each.isText()
                        && each.dimensions().size() == wanted.length
                        && each.cells().cellType() instanceof Atom
                        && Arrays.equals(each.cells().domain().extents(), wanted));
    }

    String rowDimension() {
        return latitudes.dimensions().get(latitudes.dimensions().size() - 2);
    }

    String columnDimension() {
        return latitudes.dimensions().get(latitudes.dimensions().size() - 1);
    }

    boolean hasCorners() {
        return cornerLongitudes.isPresent() && cornerLatitudes.isPresent();
    }

    /** Whether the file speaks of bounds that cannot be used. */
    boolean lacksStatedCorners() {
        return !hasCorners() && !Attributes.of(latitudes).text("bounds").isEmpty();
    }

    Variable holding(MeshPart part) {
        return switch (part) {
            case LONGITUDES -> longitudes;
            case LATITUDES -> latitudes;
            case CORNER_LONGITUDES -> cornerLongitudes.orElseThrow();
            case CORNER_LATITUDES -> cornerLatitudes.orElseThrow();
        };
    }

    @Override
    public String toString() {
        return latitudes.name() + " and " + longitudes.name();
    }
}
