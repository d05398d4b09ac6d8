package io.tilefuse.ogc.coverage;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Suggestions;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.axes.MeshAxes;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.exchange.ArrayOutline;
import io.tilefuse.model.type.NullSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the services say of an array, or of what is computed from one. With no axes it is a scalar.
 *
 * @param axes in grid order, which is the array's
 * @param crs that of the axes on the map
 * @param attributes of the array as a whole
 */
public record GridCoverage(
        String id,
        List<CoverageAxis> axes,
        List<CoverageBand> bands,
        Optional<Crs> crs,
        Map<String, Attribute> attributes) {
    public GridCoverage {
        axes = List.copyOf(axes);
        bands = List.copyOf(bands);
    }

    /** Latitudes and longitudes without a CRS are in EPSG:4326. A curvilinear grid, or one turned against its CRS, has only indices. */
    public static GridCoverage of(String id, ArrayOutline array) {
        Metadata metadata = array.metadata();
        Set<String> labels = new HashSet<>();
        List<CoverageAxis> axes = new ArrayList<>();
        for (Axis axis : metadata.axes()) {
            Axis placed = metadata.rotation().isPresent() && axis.role() != Axis.Role.OTHER
                    ? axis.withoutCoordinates()
                    : axis;
            axes.add(CoverageAxis.of(
                    placed.renamed(claim(axis.name(), "d" + axes.size(), labels)),
                    array.domain().interval(axes.size())));
        }
        return new GridCoverage(id, axes, bandsOf(array), systemOf(metadata), metadata.attributes());
    }

    private static Optional<Crs> systemOf(Metadata metadata) {
        List<Axis> map = Stream.of(Axis.Role.X, Axis.Role.Y)
                .flatMap(role -> metadata.axisWith(role).stream().mapToObj(metadata.axes()::get))
                .filter(axis -> axis.numbers().isPresent())
                .toList();
        return map.size() == 2 && metadata.rotation().isEmpty()
                ? ReferenceSystems.ofAxes(metadata.crs(), map.get(0), map.get(1))
                : Optional.empty();
    }

    private static List<CoverageBand> bandsOf(ArrayOutline array) {
        Set<String> names = new HashSet<>();
        List<CoverageBand> bands = new ArrayList<>();
        for (CellType type : array.cellType().bands()) {
            Band band = array.metadata().bands().get(bands.size());
            String name = array.cellType() instanceof StructType struct
                    ? struct.names().get(bands.size())
                    : band.name();
            bands.add(new CoverageBand(
                    claim(name, "band" + (bands.size() + 1), names),
                    nodata(type.channels().get(0), band, array.nulls()),
                    band.attributes()));
        }
        return bands;
    }

    /** Floats that were unpacked or computed have no mark of their own, and 0 would pass for a value. */
    private static OptionalDouble nodata(Atom type, Band band, NullSet nulls) {
        if (band.nodata().isPresent()) {
            return OptionalDouble.of(type.toDouble(band.nodata().getAsLong()));
        }
        if (!nulls.isEmpty()) {
            return OptionalDouble.of(type.toDouble(type.fromDouble(nulls.fill())));
        }
        return type.isFloating() ? OptionalDouble.of(Double.NaN) : OptionalDouble.empty();
    }

    /** A name that both XML and WCPS can write, and that has not been taken. */
    private static String claim(String written, String otherwise, Set<String> taken) {
        String word = written.replaceAll("\\W", "_");
        String name = word.matches("\\d*") ? otherwise : Character.isDigit(word.charAt(0)) ? "_" + word : word;
        while (!taken.add(name)) {
            name += "_";
        }
        return name;
    }

    public boolean isScalar() {
        return axes.isEmpty();
    }

    public List<String> labels() {
        return axes.stream().map(CoverageAxis::label).toList();
    }

    public List<String> bandNames() {
        return bands.stream().map(CoverageBand::name).toList();
    }

    /** The number of the axis with this label. */
    public OptionalInt find(String label) {
        int exact = labels().indexOf(label);
        return exact >= 0
                ? OptionalInt.of(exact)
                : IntStream.range(0, axes.size())
                        .filter(n -> axes.get(n).answersTo(label))
                        .findFirst();
    }

    /** The same, or else an error. */
    public int axis(String label) {
        return find(label)
                .orElseThrow(() -> ErrorCode.UNKNOWN_AXIS
                        .error("the coverage has no axis %.100s", label)
                        .advise(Suggestions.forName(label, labels())));
    }

    public OptionalInt axisWith(Axis.Role role) {
        return IntStream.range(0, axes.size())
                .filter(n -> axes.get(n).meaning().role() == role)
                .findFirst();
    }

    /** Whether it has both axes of a map, with or without a CRS. */
    public boolean hasMapAxes() {
        return axisWith(Axis.Role.X).isPresent() && axisWith(Axis.Role.Y).isPresent();
    }

    /** Whether its cells' places are listed one by one, in degrees. It then has no CRS. */
    public boolean isCurvilinear() {
        return axes.stream().filter(axis -> axis.mesh().isPresent()).count() == 2;
    }

    /** Whether a name is that of another CRS than an axis's own. Dates and heights have many, and only their own is ever meant. */
    public boolean isForeign(CoverageAxis axis, String name) {
        if (axis.meaning().role() == Axis.Role.OTHER) {
            if (name.contains("EPSG") && !name.equals(CrsNames.url(this))) {
                throw ErrorCode.BAD_CRS.error("the axis %s lies on no map, so it is not in %.100s", axis.label(), name);
            }
            return false;
        }
        return !isOwn(name);
    }

    /** Whether a name is that of the CRS of its map, or of all its axes. */
    public boolean isOwn(String name) {
        return name.equals(CrsNames.url(this))
                || crs.map(own -> ReferenceSystems.same(own, CrsNames.parse(name)))
                        .orElseGet(() -> name.contains("/Index"));
    }

    /** The numbers of the axes as the CRS has them: the others first, and then the map's in EPSG's order. */
    public List<Integer> crsOrder() {
        List<Integer> map = crs.stream()
                .flatMap(system -> CrsNames.axisOrder(system).stream())
                .flatMap(role -> axisWith(role).stream().boxed())
                .toList();
        return Stream.concat(IntStream.range(0, axes.size()).boxed().filter(n -> !map.contains(n)), map.stream())
                .toList();
    }

    public List<CoverageAxis> axesInCrsOrder() {
        return crsOrder().stream().map(axes::get).toList();
    }

    /** The order of the axes in documents, which has the map's first, since GDAL looks for them nowhere else. Only a code can put y before x. */
    public List<CoverageAxis> axesInDocumentOrder() {
        List<Axis.Role> map = crs.map(system ->
                        system.epsg().isPresent() ? CrsNames.axisOrder(system) : List.of(Axis.Role.X, Axis.Role.Y))
                .orElse(List.of());
        return axes.stream()
                .sorted(Comparator.comparingInt(
                        axis -> map.contains(axis.meaning().role())
                                ? map.indexOf(axis.meaning().role())
                                : map.size()))
                .toList();
    }

    /** The same places as a picture has them: x from the west and fastest, then y from the north, then the other axes. */
    public GridCoverage asPicture() {
        return crs.isEmpty() || !hasMapAxes()
                ? this
                : withAxes(axes.stream()
                        .sorted(Comparator.comparing(
                                        (CoverageAxis axis) -> axis.meaning().role())
                                .reversed())
                        .map(axis -> axis.meaning().role() != Axis.Role.OTHER
                                        && (axis.spacing().at(axis.isRegular() ? 1 : axis.size() - 1)
                                                        > axis.spacing().at(0))
                                                == (axis.meaning().role() == Axis.Role.Y)
                                ? axis.reversed()
                                : axis)
                        .toList());
    }

    /** Its kind in CIS 1.0. */
    public String subtype() {
        return axes.stream().allMatch(CoverageAxis::isRegular) ? "RectifiedGridCoverage" : "ReferenceableGridCoverage";
    }

    public GridCoverage withAxes(List<CoverageAxis> others) {
        boolean onMap = others.stream().anyMatch(axis -> axis.meaning().role() != Axis.Role.OTHER);
        return new GridCoverage(id, others, bands, crs.filter(system -> onMap), attributes);
    }

    public GridCoverage withAxis(int n, CoverageAxis axis) {
        List<CoverageAxis> changed = new ArrayList<>(axes);
        changed.set(n, axis);
        return withAxes(changed);
    }

    public GridCoverage withBands(List<CoverageBand> others) {
        return new GridCoverage(id, axes, others, crs, attributes);
    }

    /** That of an array in which no cell is missing. */
    public Metadata toMetadata() {
        return new Metadata(
                MeshAxes.settled(axes.stream().map(CoverageAxis::toAxis).toList()),
                bands.stream().map(CoverageBand::toBand).toList(),
                crs,
                Optional.empty(),
                attributes,
                false);
    }
}
