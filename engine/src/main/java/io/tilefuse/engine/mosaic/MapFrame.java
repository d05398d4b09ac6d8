package io.tilefuse.engine.mosaic;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.warp.GridPair;
import io.tilefuse.binder.warp.MapGrid;
import io.tilefuse.binder.warp.Resampling;
import io.tilefuse.binder.warp.UprightGrid;
import io.tilefuse.binder.warp.Warp;
import io.tilefuse.ingest.join.SourceVariable;
import io.tilefuse.ingest.join.WorkerThreads;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.axes.Rotation;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.space.Interval;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** The two axes of an array that lie on a map, and where on the globe that is. */
record MapFrame(Axis x, Axis y, Optional<Crs> crs, Optional<Rotation> rotation) {
    /** Empty unless the array has an x and a y with coordinates. */
    static Optional<MapFrame> of(Metadata array) {
        return placed(array, Axis.Role.X)
                .flatMap(x -> placed(array, Axis.Role.Y).map(y -> new MapFrame(x, y, array.crs(), array.rotation())));
    }

    private static Optional<Axis> placed(Metadata array, Axis.Role role) {
        return array.axisWith(role).stream()
                .mapToObj(array.axes()::get)
                .filter(axis -> axis.coordinates().isPresent())
                .findFirst();
    }

    static MapFrame of(SourceVariable source) {
        return of(source.metadata())
                .orElseThrow(() -> ErrorCode.NO_COORDINATES
                        .error("%s cannot be regridded, since it has no x and y with coordinates", source)
                        .advise("Leave out --like, --crs and --step, or give the file a georeference."));
    }

    MapGrid grid() {
        return MapGrid.of(x, y, crs, rotation);
    }

    /** The box around it in another's system. */
    UprightGrid.MapBounds boundsIn(MapFrame other) {
        MapGrid own = grid();
        MapGrid theirs = other.grid();
        Warp.requireComparable(own, theirs, List.of(x, y), List.of(other.x, other.y));
        return new UprightGrid(own, theirs.system(), Optional.empty(), Optional.empty()).around();
    }

    /** Its rows and columns. */
    Domain cells() {
        return Domain.ofExtents(
                y.coordinates().orElseThrow().size(),
                x.coordinates().orElseThrow().size());
    }

    private MapFrame part(Domain window) {
        return new MapFrame(part(x, window.interval(1)), part(y, window.interval(0)), crs, rotation);
    }

    private static Axis part(Axis axis, Interval offsets) {
        long count = offsets.hi() - offsets.lo() + 1;
        return count == axis.coordinates().orElseThrow().size()
                ? axis
                : axis.bounded().map(cells -> cells.stride(offsets.lo(), 1, count));
    }

    /** A variable of a file, regridded to a window of this map. */
    SourceVariable receive(SourceVariable source, Domain window, Resampling method) {
        // Points are projected square by square. On the squares of the whole map, they come out just as in regrid.
        Domain squares = new Grid(Domain.ofExtents(GridPair.WIDEST_SQUARE, GridPair.WIDEST_SQUARE))
                .around(window.with(0, window.lo(0), window.hi(0) + 1).with(1, window.lo(1), window.hi(1) + 1));
        Domain padded = squares.with(0, squares.lo(0), squares.hi(0) + 1)
                .with(1, squares.lo(1), squares.hi(1) + 1)
                .intersection(cells())
                .orElseThrow();
        Domain kept = window.movedTo(new long[] {window.lo(0) - padded.lo(0), window.lo(1) - padded.lo(1)});
        MapFrame result = part(window);
        Metadata own = source.metadata();
        if (source.cellType().bands().stream().anyMatch(band -> !(band instanceof Atom))) {
            throw ErrorCode.BAD_IMPORT.error("%s cannot be regridded, since its cells are complex", source);
        }
        Metadata described = new Metadata(
                        own.axes(),
                        method.picks()
                                ? own.bands()
                                : own.bands().stream().map(Band::withoutNodata).toList(),
                        crs,
                        rotation,
                        own.attributes(),
                        own.nullFill())
                .withAxis(own.axisWith(Axis.Role.X).orElseThrow(), result.x)
                .withAxis(own.axisWith(Axis.Role.Y).orElseThrow(), result.y);
        return source.file()
                .location()
                .naming(() ->
                        source.converted(new FileWarp(part(padded).grid(), kept, method), described, !method.picks()));
    }

    /** Works something out for each variable's map, but once for those that are alike. */
    static <T> List<T> forEach(List<SourceVariable> sources, WorkerThreads threads, Function<MapFrame, T> question) {
        Map<MapFrame, SourceVariable> firsts = new LinkedHashMap<>();
        sources.forEach(source -> firsts.putIfAbsent(of(source), source));
        List<SourceVariable> distinct = List.copyOf(firsts.values());
        Map<MapFrame, T> answers = new ConcurrentHashMap<>();
        threads.forEach(distinct.size(), n -> {
            threads.advance(0);
            MapFrame frame = of(distinct.get(n));
            answers.put(frame, distinct.get(n).file().location().naming(() -> question.apply(frame)));
        });
        return sources.stream()
                .map(source -> Objects.requireNonNull(answers.get(of(source))))
                .toList();
    }
}
