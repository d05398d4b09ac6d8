package io.tilefuse.binder.bind;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.binder.locate.CoordinateKey;
import io.tilefuse.binder.locate.CoordinateRange;
import io.tilefuse.binder.locate.PickedCells;
import io.tilefuse.binder.map.MapAxes;
import io.tilefuse.binder.map.MeshCoverage;
import io.tilefuse.binder.map.SharedRun;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.geometry.curvilinear.MeshCells;
import io.tilefuse.geometry.feature.Figure;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.MeshAxes;
import io.tilefuse.model.mesh.MeshLattice;
import io.tilefuse.model.mesh.MeshPlaces;
import io.tilefuse.model.mesh.SpherePoint;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** {@code sel} on a curvilinear grid: by a point, by shapes, and by a box of {@code lon} and {@code lat}, which are no axes there. */
record MeshSelections(MapAxes map, MeshCells cells) {
    /** The columns of a selection may run over the seam if it leaves out no more than this at the grid's edges. */
    private static final int MOST_REPEATS = 2 * MeshLattice.HALO;

    /**
     * Whether a word means the longitudes of an array's curvilinear grid, or its latitudes. An axis of that name comes first,
     * unless it is one of the grid's, whose own numbers are indices or nominal degrees.
     */
    static boolean isDegrees(BoundCells array, String word) {
        return Set.of("lon", "longitude", "lat", "latitude").contains(word)
                && array.meanings().stream()
                        .noneMatch(axis ->
                                axis.name().equals(word) && axis.meshLines().isEmpty())
                && MeshAxes.of(array.meanings()).isPresent();
    }

    static boolean isLongitude(String word) {
        return word.startsWith("lon");
    }

    BoundCells point(double longitude, double latitude, boolean nearest) {
        if (!MeshPlaces.isPlace(longitude, latitude)) {
            throw ErrorCode.NO_SUCH_COORDINATE
                    .error("the point %s %s is not a longitude and a latitude", longitude, latitude)
                    .advise("The longitude comes first. For another system, name it, as in crs(\"EPSG:32633\").");
        }
        SpherePoint point = SpherePoint.at(longitude, latitude);
        int cell = nearest ? cells.nearest(point) : cells.find(point);
        if (cell < 0) {
            throw ErrorCode.NO_SUCH_COORDINATE
                    .error("no cell of the curvilinear grid holds the point %s %s", longitude, latitude)
                    .advise(nearestCell(point)
                            + " To take it, write point(%s, %s nearest).".formatted(longitude, latitude));
        }
        int width = cells.window().columns();
        return MapSelections.both(
                map,
                picked(map.xAxis(), LongStream.of(cell % width)).asPoint(),
                picked(map.yAxis(), LongStream.of(cell / width)).asPoint());
    }

    private String nearestCell(SpherePoint point) {
        int cell = cells.nearest(point);
        return cell < 0
                ? "No cell has a place."
                : String.format(
                        Locale.ROOT,
                        "The nearest cell is at longitude %.6g and latitude %.6g.",
                        cells.longitude(cell),
                        cells.latitude(cell));
    }

    /** Two ranges, of which one may be left out, or else two single numbers. */
    BoundCells box(Optional<CoordinateRange> longitudes, Optional<CoordinateRange> latitudes, boolean nearest) {
        if (longitudes.filter(range -> !range.isRange()).isPresent()
                && latitudes.filter(range -> !range.isRange()).isPresent()) {
            return point(longitudes.get().key().number(), latitudes.get().key().number(), nearest);
        }
        if (nearest
                || Stream.of(longitudes, latitudes).flatMap(Optional::stream).anyMatch(range -> !range.isRange())) {
            throw ErrorCode.NO_COORDINATES
                    .error("on a curvilinear grid, lon and lat take ranges, or else one number each")
                    .advise(
                            "For the cells along one parallel or meridian, regrid first, as in sel(regrid(a, step(1)), lat(45 nearest)).");
        }
        Optional<Double> west = longitudes.flatMap(CoordinateRange::lo).map(CoordinateKey::number);
        Optional<Double> east = longitudes.flatMap(CoordinateRange::hi).map(CoordinateKey::number);
        if (west.isPresent() != east.isPresent()) {
            throw ErrorCode.NO_COORDINATES
                    .error("a curvilinear grid has no first or last longitude")
                    .advise("Give both ends of the range, as in lon(-30:40).");
        }
        double one = latitudes
                .flatMap(CoordinateRange::lo)
                .map(CoordinateKey::number)
                .orElse(-90.0);
        double other = latitudes
                .flatMap(CoordinateRange::hi)
                .map(CoordinateKey::number)
                .orElse(90.0);
        double south = Math.min(one, other);
        double north = Math.max(one, other);
        List<SharedRun> runs = new MeshCoverage(cells).inBox(west.orElse(0.0), east.orElse(Axis.TURN), south, north);
        if (runs.isEmpty()) {
            throw ErrorCode.NO_SUCH_COORDINATE
                    .error("the box holds the centre of no cell")
                    .advise(nearestCell(SpherePoint.at(west.orElse(0.0), (south + north) / 2)));
        }
        return around(runs);
    }

    BoundCells geometry(List<Figure> figures, boolean touched) {
        List<SharedRun> runs = new MeshCoverage(cells).whole(figures, touched);
        if (runs.isEmpty()) {
            throw map.nothingCovered(figures, !touched);
        }
        return around(runs);
    }

    /** The fewest rows and columns that have all the runs, with every other cell missing. */
    private BoundCells around(List<SharedRun> runs) {
        return MapSelections.both(
                MapSelections.masked(map, new MeshCoverage(cells).mask(runs)),
                picked(map.xAxis(), columns(runs)),
                picked(
                        map.yAxis(),
                        LongStream.rangeClosed(
                                runs.get(0).row(), runs.get(runs.size() - 1).row())));
    }

    /** They run over the seam of a grid that closes round the globe, if that leaves out the widest gap. */
    private LongStream columns(List<SharedRun> runs) {
        BitSet used = new BitSet();
        runs.forEach(run -> used.set(run.lo(), run.hi() + 1));
        int[] all = used.stream().toArray();
        int first = all[0];
        int last = all[all.length - 1];
        int width = cells.window().columns();
        int widest = IntStream.range(1, all.length)
                .boxed()
                .max(Comparator.comparingInt(n -> all[n] - all[n - 1]))
                .orElse(0);
        boolean wraps = widest > 0
                && all[widest] - all[widest - 1] > 1
                && width - 1 - last + first <= MOST_REPEATS
                && runs.stream()
                        .filter(run -> run.hi() == last)
                        .anyMatch(run -> IntStream.of(-1, 1)
                                .anyMatch(across -> cells.beside(run.row() * width + last, 0, across)
                                        == run.row() * width + first));
        return wraps
                ? LongStream.concat(
                        LongStream.rangeClosed(all[widest], last), LongStream.rangeClosed(first, all[widest - 1]))
                : LongStream.rangeClosed(first, last);
    }

    private static PickedCells picked(Axis axis, LongStream offsets) {
        return PickedCells.of(axis.coordinates().orElseThrow(), offsets);
    }
}
