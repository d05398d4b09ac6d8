package io.tilefuse.formats.grib;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.cells.ChunkedArray;
import io.tilefuse.formats.cells.DerivedArray;
import io.tilefuse.formats.grib.grid.PointOrder;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;

/** The cells of a variable. A chunk is a field, or some of its rows. A place for which the file has no field is missing. */
final class SeriesCells {
    /** Where rows can be read apart, a chunk has about this many cells, which stay in the processor's cache. */
    private static final long SLAB_CELLS = 1 << 17;

    private final List<SeriesAxis> axes;
    private final Atom type;
    private final Map<List<Long>, List<GribField>> places = new HashMap<>();

    private SeriesCells(List<GribField> fields, List<SeriesAxis> axes) {
        this.axes = axes;
        this.type = fields.stream().allMatch(field -> field.packing().type() == Atom.DOUBLE) ? Atom.DOUBLE : Atom.FLOAT;
        for (int n = 0; n < fields.size(); n++) {
            List<Long> place = new ArrayList<>(axes.size());
            for (SeriesAxis axis : axes) {
                place.add((long) axis.indices()[n]);
            }
            places.computeIfAbsent(place, key -> new ArrayList<>(1)).add(fields.get(n));
        }
    }

    static TiledArray of(List<GribField> fields, List<SeriesAxis> axes) {
        SeriesCells cells = new SeriesCells(fields, axes);
        PointOrder points = fields.get(0).grid().points();
        long slabs = fields.stream().allMatch(GribField::isReadInParts)
                ? Math.max(1, points.rows() * points.columns() / SLAB_CELLS)
                : 1;
        LongStream chunk = LongStream.of((points.rows() + slabs - 1) / slabs, points.columns());
        ChunkedArray chunks = new ChunkedArray(
                cells.type,
                LongStream.concat(
                                axes.stream().mapToLong(SeriesAxis::size),
                                LongStream.of(points.rows(), points.columns()))
                        .toArray(),
                LongStream.concat(axes.stream().mapToLong(axis -> 1), chunk).toArray(),
                cells::read);
        boolean holes = cells.places.size() < chunks.domain().cells() / (points.rows() * points.columns())
                || fields.stream()
                        .anyMatch(field ->
                                field.bitmap().isPresent() || field.packing().marksHoles());
        return new DerivedArray(chunks, cells.type, holes, TileRef::load);
    }

    private Tile read(long[] index, Domain box) {
        List<GribField> fields =
                places.get(Arrays.stream(index, 0, axes.size()).boxed().toList());
        int count = (int) box.cells();
        if (fields == null) {
            return new Tile(
                    box, List.of(new Channel(type, Channel.allocate(type, count).values(), new byte[count])));
        }
        Channel cells = rows(fields.get(0), box);
        for (GribField repeat : fields.subList(1, fields.size())) {
            Channel again = rows(repeat, box);
            if (!Objects.deepEquals(cells.values(), again.values())
                    || !Arrays.equals(cells.present(), again.present())) {
                throw ErrorCode.CONVERSION_FAILED
                        .error(
                                "the messages at bytes %d and %d have the same parameter, time, level and member, but other values",
                                fields.get(0).position(), repeat.position())
                        .advise("See with grib_ls what tells them apart, and keep one kind with grib_copy -w.");
            }
        }
        return new Tile(box, List.of(cells));
    }

    private Channel rows(GribField field, Domain box) {
        Channel rows = field.rows(box.lo(axes.size()), box.extent(axes.size()));
        if (rows.type() == type) {
            return rows;
        }
        Channel narrowed = Channel.allocate(type, rows.length());
        for (int n = 0; n < rows.length(); n++) {
            narrowed.set(n, type.fromDouble(rows.type().toDouble(rows.get(n))));
        }
        return new Channel(type, narrowed.values(), rows.present());
    }
}
