package io.tilefuse.engine.mosaic;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.binder.warp.GridPair;
import io.tilefuse.binder.warp.MapGrid;
import io.tilefuse.binder.warp.Resampling;
import io.tilefuse.binder.warp.Warp;
import io.tilefuse.ingest.cube.Conversion;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.array.TransposedArray;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.space.Domain;
import io.tilefuse.storage.metadata.MetadataFormat;
import io.tilefuse.storage.record.RecordReader;
import io.tilefuse.storage.record.RecordWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;

/**
 * Regrids a variable of a file, as {@code regrid} would.
 *
 * @param window the rows and columns of the grid that are kept
 */
public record FileWarp(MapGrid to, Domain window, Resampling method) implements Conversion {
    @Override
    public TiledArray apply(TiledArray cells, Metadata ofFile) {
        MapGrid from = MapFrame.of(ofFile)
                .orElseThrow(() -> ErrorCode.CONVERSION_FAILED.error("the file has lost its coordinates"))
                .grid();
        if (method.picks() && isTarget(from)) {
            return cells;
        }
        List<Integer> order =
                new ArrayList<>(IntStream.range(0, ofFile.axes().size()).boxed().toList());
        List<Integer> map = List.of(
                ofFile.axisWith(Axis.Role.Y).orElseThrow(),
                ofFile.axisWith(Axis.Role.X).orElseThrow());
        order.removeAll(map);
        order.addAll(map);
        return new TransposedArray(
                new WarpedArray(TransposedArray.selecting(cells, order), new Warp(from, to, method), window), order);
    }

    private boolean isTarget(MapGrid from) {
        return window.equals(Domain.ofExtents(from.y().size(), from.x().size()))
                && from.x().matches(to.x())
                && from.y().matches(to.y())
                && new GridPair(from, to).shareAxes();
    }

    /** The order in which it is written is part of the database's format. */
    public void write(RecordWriter out) {
        if (to.mesh() != null) {
            throw ErrorCode.NOT_SUPPORTED
                    .error("a link cannot regrid its files onto a curvilinear grid")
                    .advise("Import them, or link them as they are and use regrid(a, like(b)).");
        }
        Metadata map = new Metadata(
                List.of(Axis.of("", to.x()), Axis.of("", to.y())),
                List.of(),
                to.system(),
                Optional.ofNullable(to.rotation()),
                Map.of(),
                true);
        out.list(MetadataFormat.write(map), out::bytes)
                .flag(to.inDegrees())
                .domain(window)
                .text(method.toString());
    }

    public static FileWarp read(RecordReader in) {
        Metadata map = MetadataFormat.read(in.list(in::bytes));
        List<Numbers> axes =
                map.axes().stream().map(axis -> axis.numbers().orElseThrow()).toList();
        return new FileWarp(
                new MapGrid(
                        axes.get(0),
                        axes.get(1),
                        in.flag(),
                        map.crs().orElse(null),
                        map.rotation().orElse(null),
                        null),
                in.domain(),
                Resampling.parse(in.text()));
    }

    @Override
    public String toString() {
        RecordWriter all = new RecordWriter();
        if (to.mesh() == null) {
            write(all);
        } else {
            to.mesh().describe(all::number);
        }
        return method + " to " + UUID.nameUUIDFromBytes(all.seal());
    }
}
