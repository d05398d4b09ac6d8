package io.tilefuse.formats.zarr;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.StructType;
import io.tilefuse.formats.cells.ChunkedArray;
import io.tilefuse.formats.cf.Variable;
import io.tilefuse.formats.compression.Unpacking;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.npy.Dtype;
import io.tilefuse.model.array.MemoryArray;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.array.Tiles;
import io.tilefuse.model.array.TransposedArray;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Calendar;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One array of a store. Its type and its codecs are looked at only when they are needed, so that it hinders no other. */
final class ZarrArray implements Variable {
    private static final int MOST_TEXT_BYTES = (int) Math.min(64 << 20, ChunkedArray.MOST_CHUNK_BYTES);

    /**
     * What both versions say of an array, in places of their own.
     *
     * @param fill the value of an absent chunk's cells
     * @param mark the value of a missing cell
     */
    record Description(
            JsonPlace shape,
            JsonPlace type,
            JsonPlace fill,
            JsonPlace mark,
            JsonPlace dimensions,
            JsonPlace attributes) {}

    private final String name;
    private final Description description;
    private final Supplier<CodecPipeline> pipeline;
    private final long[] extents;

    ZarrArray(String name, Description description, Supplier<CodecPipeline> pipeline) {
        this.name = name;
        this.description = description;
        this.pipeline = pipeline;
        if (!description.shape().exists()) {
            throw description.shape().invalid("a list");
        }
        this.extents = description.shape().items().stream()
                .mapToLong(extent -> extent.integer(0, Domain.MOST_COORDINATE))
                .toArray();
    }

    /** This array, and the grid mapping that GDAL keeps among its attributes, if any. */
    List<Variable> withMapping() {
        return Stream.concat(Stream.of(this), mapping().stream()).toList();
    }

    private Optional<Variable> mapping() {
        return GdalCrs.of(name, description.attributes());
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public List<String> dimensions() {
        JsonPlace names = description.dimensions();
        if (!names.exists()) {
            return Collections.nCopies(extents.length, "");
        }
        // netCDF gives a scalar one dimension and no name for it.
        if (names.items().size() != extents.length
                && !(names.items().isEmpty() && Arrays.equals(extents, new long[] {1}))) {
            throw names.invalid("a list of " + extents.length + " names");
        }
        return names.items().stream()
                .map(item -> item.exists() ? item.text() : "")
                .toList();
    }

    @Override
    public Map<String, Attribute> attributes() {
        Map<String, Attribute> attributes = ZarrAttributes.of(description.attributes());
        mapping().ifPresent(crs -> attributes.putIfAbsent("grid_mapping", Attribute.of(crs.name())));
        Dtype type;
        try {
            type = ItemType.numbers(description.type(), false);
        } catch (RasqlException e) {
            // These are texts, or asking for the cells will report the same.
            return attributes;
        }
        if (!type.timeUnit().isEmpty()) {
            attributes.put("units", Attribute.of(type.timeUnit()));
            if (type.timeUnit().contains("since")) {
                attributes.put("calendar", Attribute.of(Calendar.PROLEPTIC_GREGORIAN.toString()));
            }
            attributes.put(ZarrAttributes.FILL_VALUE, new Attribute.Values(Atom.INT64, List.of(Dtype.NOT_A_TIME)));
        } else if (description.mark().exists() && !(type.cellType() instanceof StructType)) {
            long mark = FillValue.of(description.mark(), type)[0];
            attributes.put(
                    ZarrAttributes.FILL_VALUE,
                    new Attribute.Values(type.cellType().channels().get(0), List.of(mark)));
        }
        return attributes;
    }

    @Override
    public boolean isText() {
        return ItemType.isText(description.type());
    }

    @Override
    public TiledArray cells() {
        CodecPipeline way = pipeline.get();
        Dtype type = ItemType.numbers(description.type(), way.bigEndian());
        long[] fill = FillValue.of(description.fill(), type);
        List<Atom> channels = type.cellType().channels();
        Domain chunk = Domain.ofExtents(way.chunks().extents());
        TiledArray cells = new ChunkedArray(
                type.cellType(),
                extents,
                chunk.extents(),
                (index, box) -> way.read(index, size(chunk, type), items -> unpack(items, type, chunk, way.order()))
                        .orElseGet(() -> new Tile(
                                box,
                                IntStream.range(0, fill.length)
                                        .mapToObj(n -> Channel.filled(channels.get(n), (int) box.cells(), fill[n]))
                                        .toList())));
        return dimensions().size() == extents.length
                ? cells
                : new MemoryArray(
                        type.cellType(),
                        Domain.POINT,
                        new Tile(
                                Domain.POINT,
                                Tiles.gather(cells, cells.domain()).channels()));
    }

    private static int size(Domain chunk, Dtype type) {
        // The padding of a struct is more than the array has counted.
        return (int) Math.min(ChunkedArray.MOST_CHUNK_BYTES, chunk.cells() * type.itemBytes());
    }

    private static Tile unpack(byte[] items, Dtype type, Domain chunk, List<Integer> order) {
        if (items.length != chunk.cells() * type.itemBytes()) {
            throw Unpacking.damaged(
                    "it holds " + items.length + " bytes, but its cells take " + chunk.cells() * type.itemBytes());
        }
        return Tiles.gather(new TransposedArray(type.over(Bytes.of(items), chunk.select(order)), order), chunk);
    }

    @Override
    public List<String> texts() {
        if (extents.length > 1) {
            throw ErrorCode.NOT_SUPPORTED.error("%s has texts along more than one axis", name);
        }
        CodecPipeline way = pipeline.get();
        TextItems items = ItemType.texts(description.type(), way.bigEndian());
        long count = ChunkedArray.domainOf(extents).cells();
        long each = Domain.ofExtents(way.chunks().extents()).cells();
        if (Math.max(count, each) > Coordinates.MOST_LISTED) {
            throw ErrorCode.LIMIT_EXCEEDED.error(
                    "%s, or a chunk of it, has more than %d texts", name, Coordinates.MOST_LISTED);
        }
        String fill = description.fill().value() instanceof String text ? text : "";
        List<String> texts = new ArrayList<>();
        while (texts.size() < count) {
            long[] index = extents.length == 0 ? new long[0] : new long[] {texts.size() / each};
            List<String> chunk = way.read(index, MOST_TEXT_BYTES, bytes -> items.read(bytes, (int) each))
                    .orElse(Collections.nCopies((int) each, fill));
            texts.addAll(chunk.subList(0, (int) Math.min(each, count - texts.size())));
        }
        return texts;
    }
}
