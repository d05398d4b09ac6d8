package io.tilefuse.formats.table;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.formats.cells.ChunkedArray;
import io.tilefuse.formats.cells.DerivedArray;
import io.tilefuse.formats.contract.DataFile;
import io.tilefuse.formats.contract.Dataset;
import io.tilefuse.formats.contract.DefaultNames;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table with a row for each cell of a cube, in any order. Several columns of values are the fields of a struct. */
final class LongTable implements DataFile {
    private static final int CHUNK_CELLS = 1 << 18;

    private final List<Axis> axes;
    private final CellPlaces places;
    private final List<String> names;
    private final List<ValueColumn> values;
    private final List<String> omissions;
    private int rows;

    LongTable(TableBody body, TableKeys keys) {
        Heading heading = body.heading();
        TableLine header = heading.header();
        IntStream.range(0, header.used()).forEach(header::legible);
        int count = keys.axes().get(0).rows();
        if ((long) count * keys.cells().size() * Long.BYTES > RowLabels.MOST_BYTES) {
            throw KeyColumn.tooMany(heading.first());
        }
        List<KeyColumn.Placed> placed =
                keys.axes().stream().map(KeyColumn::place).toList();
        this.axes = placed.stream().map(KeyColumn.Placed::axis).toList();
        if (axes.stream().map(Axis::name).distinct().count() < axes.size()) {
            throw header.error("gives two axes one name");
        }
        this.places = new CellPlaces(keys.axes(), placed);
        this.omissions = Stream.concat(
                        body.omissions().stream(),
                        keys.omitted().stream()
                                .map(name ->
                                        "The column '%.60s' has text that is not needed to tell rows apart, and was left out."
                                                .formatted(name)))
                .toList();
        this.names = keys.cells().stream()
                .map(heading::name)
                .map(new DefaultNames()::claim)
                .toList();
        this.values = keys.cells().stream()
                .map(column ->
                        new ValueColumn(column, count, FieldKind.isTruth(Columns.firstIn(body.sample(), column))))
                .toList();
        readValues(body, keys);
    }

    /** The coordinates are read once more, since all numbers together must settle the decimal mark. */
    private void readValues(TableBody body, TableKeys keys) {
        Heading heading = body.heading();
        TableLine header = heading.header();
        Decimals decimals =
                body.decimals(IntStream.range(0, heading.end()).boxed().toList());
        int repeat = places.firstRepeat().orElse(-1);
        body.forEach(line -> {
            if (line.fields().size() < header.used() || line.used() > header.used()) {
                throw line.used() > header.used() ? TableBody.uneven(header, line) : TableBody.uneven(line, header);
            }
            if (rows == repeat) {
                throw line.error(
                                "has the same %.200s as an earlier row",
                                axes.stream().map(Axis::name).collect(Collectors.joining(", ")))
                        .advise(
                                "Remove one of the two. If another column tells them apart, give it a name such as level or member.");
            }
            for (KeyColumn key : keys.axes()) {
                if (key.kind() == KeyColumn.Kind.NUMBERS) {
                    decimals.read(line, key.column());
                }
            }
            values.forEach(column -> column.read(line, rows, decimals));
            rows++;
        });
        decimals.finish(body.lines().separator());
    }

    @Override
    public List<String> variables() {
        return List.of("");
    }

    @Override
    public List<String> omissions(String variable) {
        return omissions;
    }

    @Override
    public Dataset read(String variable, Reading reading) {
        boolean holes = reading != Reading.PLAIN;
        long[] extents = places.extents();
        Domain domain = Domain.ofExtents(extents);
        boolean gaps = values.stream().anyMatch(column -> column.count() < domain.cells());
        List<Atom> types = values.stream()
                .map(column -> gaps && !holes ? Atom.DOUBLE : column.type())
                .toList();
        CellType type = types.size() == 1
                ? types.get(0)
                : new StructType(IntStream.range(0, types.size())
                        .mapToObj(n -> new StructType.Field(names.get(n), types.get(n)))
                        .toList());
        ChunkedArray chunks = new ChunkedArray(
                type,
                extents,
                chunkExtents(extents),
                (index, box) -> new Tile(
                        box,
                        IntStream.range(0, types.size())
                                .mapToObj(n -> load(values.get(n), types.get(n), domain, box, gaps && holes))
                                .toList()));
        List<Band> bands = names.stream()
                .map(name -> new Band(name, Map.of(), OptionalLong.empty()))
                .toList();
        return new Dataset(
                new DerivedArray(chunks, type, gaps && holes, TileRef::load),
                new Metadata(axes, bands, Optional.empty(), Optional.empty(), Map.of(), holes));
    }

    /** The last axes are whole, so that each chunk is one run of cells. */
    private long[] chunkExtents(long[] extents) {
        long[] chunk = new long[extents.length];
        long room = CHUNK_CELLS / values.size();
        for (int axis = extents.length - 1; axis >= 0; axis--) {
            chunk[axis] = Math.max(1, Math.min(extents[axis], room));
            room /= extents[axis];
        }
        return chunk;
    }

    private Channel load(ValueColumn column, Atom type, Domain domain, Domain box, boolean masked) {
        long[] strides = domain.strides();
        long first = IntStream.range(0, strides.length)
                .mapToLong(axis -> box.lo(axis) * strides[axis])
                .sum();
        int count = (int) box.cells();
        Channel cells = Channel.filled(type, count, type == Atom.DOUBLE && !masked ? type.fromDouble(Double.NaN) : 0);
        byte[] present = new byte[count];
        places.forEach(first, count, (offset, row) -> {
            if (column.has(row)) {
                cells.set(offset, column.get(row, type));
                present[offset] = 1;
            }
        });
        return new Channel(type, cells.values(), masked ? present : null);
    }
}
