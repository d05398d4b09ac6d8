package io.tilefuse.formats.hdf5;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.cf.Characters;
import io.tilefuse.formats.cf.DefaultFill;
import io.tilefuse.formats.cf.Variable;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.axes.Attribute;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A dataset as netCDF sees it. */
final class Hdf5Variable implements Variable {
    /** Before the name of a variable that has a dimension's name without being its coordinates. */
    private static final String CLASH_PREFIX = "_nc4_non_coord_";

    private final CheckedStorage storage;
    private final ValueItems items;
    private final Hdf5Object node;
    private final Extent extent;
    private final long[] extents;
    private final List<String> dimensions;

    private final Datatype type;

    private @Nullable StoredDataset stored;

    Hdf5Variable(CheckedStorage storage, ValueItems items, Dimensions shared, Hdf5Object node) {
        this.storage = storage;
        this.items = items;
        this.node = node;
        this.extent = Extent.of(storage, node.header());
        this.type = Datatype.read(node.header().get(MessageType.DATATYPE));
        this.extents = IntStream.range(0, extent.rank())
                .mapToLong(axis -> shared.length(node, extent, axis))
                .toArray();
        List<String> all = IntStream.range(0, extent.rank())
                .mapToObj(axis -> shared.name(node, axis))
                .toList();
        boolean characters = type.isText() && type.size() == 1;
        this.dimensions = characters ? Characters.dimensions(name(), all) : all;
    }

    @Override
    public String name() {
        return node.name().startsWith(CLASH_PREFIX) ? node.name().substring(CLASH_PREFIX.length()) : node.name();
    }

    @Override
    public List<String> dimensions() {
        return dimensions;
    }

    @Override
    public Map<String, Attribute> attributes() {
        return Hdf5Object.unreserved(node.attributes());
    }

    @Override
    public boolean isText() {
        return type.isText();
    }

    @Override
    public boolean isPrefilled() {
        return CheckedStorage.guarded(() -> type.element()
                .filter(element -> element.cellType() instanceof Atom atom
                        && DefaultFill.of(atom)
                                .equals(OptionalLong.of(stored().fill(element)
                                        .map(cell -> cell.channel(0).get(0))
                                        .orElseGet(() -> impliedFill(atom)))))
                .isPresent());
    }

    @Override
    public TiledArray cells() {
        return CheckedStorage.guarded(() -> {
            ElementLayout element = type.element()
                    .orElseThrow(() -> ErrorCode.NOT_SUPPORTED.error(
                            "the elements of %s are not whole numbers, IEEE floats, or records of those", name()));
            return stored().cells(element, extents, element.cellType() instanceof Atom atom ? impliedFill(atom) : 0);
        });
    }

    /**
     * That of a dataset that sets none, by which plain HDF5 means zero. netCDF sets none in its mode without filling, but
     * still pads a variable that is shorter than its dimension with the usual one.
     */
    private long impliedFill(Atom atom) {
        if (!node.scales().isEmpty()
                && node.attributes().get("_FillValue") instanceof Attribute.Values values
                && values.type() == atom) {
            return values.bits().get(0);
        }
        return Arrays.equals(extents, extent.current())
                ? 0
                : DefaultFill.of(atom).orElse(0);
    }

    @Override
    public List<String> texts() {
        return CheckedStorage.guarded(() -> {
            TiledArray bytes = stored().bytes(extents);
            return dimensions.size() < extents.length
                    ? Characters.rows(bytes, extents[extents.length - 1], node.attributes())
                    : items.texts(type, Characters.bytes(bytes, type.size()));
        });
    }

    private synchronized StoredDataset stored() {
        if (stored == null) {
            stored = new StoredDataset(storage, node.header(), extent, type);
        }
        return stored;
    }
}
