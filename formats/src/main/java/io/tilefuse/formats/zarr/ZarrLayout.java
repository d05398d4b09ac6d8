package io.tilefuse.formats.zarr;

import com.github.luben.zstd.Zstd;
import io.tilefuse.formats.cf.CfLayout;
import io.tilefuse.formats.npy.Dtype;
import io.tilefuse.formats.raw.Interleaving;
import io.tilefuse.formats.request.EncodeRequest;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.model.array.TileCanvas;
import io.tilefuse.model.array.Tiles;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * An array as a Zarr group in xarray's conventions, with a variable for each band. Each key's value can be had alone,
 * so a store may be written out or served on demand. It is of version 2, which every reader knows.
 */
public final class ZarrLayout {
    /** Of zstd. Higher ones take several times as long, and gain little on measured numbers. */
    static final int LEVEL = 1;

    private static final int COORDINATE_CHUNK_BYTES = 4 << 20;

    private final CfLayout variables;
    private final Domain chunk;
    private final Map<String, Supplier<byte[]>> known = new LinkedHashMap<>();

    /** The chunks have the extents of {@code chunk}, and start at the domain's first corner. */
    public ZarrLayout(CfLayout variables, Domain domain, Domain chunk) {
        this.variables = variables;
        this.chunk = Domain.ofExtents(chunk.extents());
        ZarrDocuments documents = new ZarrDocuments(variables.attributes());
        String wkt = variables.system().map(ReferenceSystems::wkt).orElse("");
        variables.fixed().forEach(fixed -> addFixed(fixed, documents));
        // Named as a coordinate too, a grid mapping stays with its variable in xarray.
        for (CfLayout.Data band : variables.data()) {
            Map<String, Attribute> attributes = new LinkedHashMap<>(band.attributes());
            Optional.ofNullable(attributes.get("grid_mapping")).ifPresent(name -> attributes.put("coordinates", name));
            documents.addArray(
                    band.name(), Dtype.spell(band.type()), domain, chunk, band.dimensions(), attributes, wkt);
        }
        documents.consolidated().forEach((key, text) -> known.put(key, () -> text.getBytes(StandardCharsets.UTF_8)));
    }

    /** The variables of an array, in types that Zarr has. Their input says what the cells of a chunk must be. */
    public static CfLayout variablesOf(EncodeRequest request) {
        // GDAL opens a store directly only if it has a single array of two or more axes, which bounds also are.
        Metadata meaning = request.meaning();
        List<Axis> axes = meaning.axes().stream()
                .map(axis -> axis.role() == Axis.Role.OTHER ? axis : axis.withoutImpliedBounds())
                .toList();
        return CfLayout.of(new EncodeRequest(
                request.options(),
                Dtype.nearest(request.cellType()),
                request.domain(),
                request.nulls(),
                request.colors(),
                request.axes(),
                meaning.withAxes(axes),
                request.mayBeMissing()));
    }

    public List<CfLayout.Data> bands() {
        return variables.data();
    }

    /** The values that need no cells, by key: the metadata and the coordinates. */
    public Map<String, Supplier<byte[]>> known() {
        return Collections.unmodifiableMap(known);
    }

    /** The key of a band's chunk with this index along each axis. */
    public static String key(CfLayout.Data band, long[] index) {
        return band.name() + "/" + Chunks.key(index, ".");
    }

    /** The value of a band's chunk. The cells have all bands, and at the array's far edges are less than a chunk. */
    public byte[] encode(CfLayout.Data band, Tile cells) {
        return pack(
                new Tile(
                        cells.shape(),
                        cells.channels()
                                .subList(
                                        band.firstChannel(),
                                        band.firstChannel()
                                                + band.type().channels().size())),
                chunk);
    }

    private void addFixed(CfLayout.Fixed fixed, ZarrDocuments documents) {
        List<String> texts = fixed.texts();
        int width = Math.max(
                1,
                texts.stream()
                        .mapToInt(text -> text.codePointCount(0, text.length()))
                        .max()
                        .orElse(1));
        int itemBytes = fixed.numbers().map(numbers -> numbers.type().bytes()).orElse(Integer.BYTES * width);
        Domain domain = fixed.shape();
        Grid grid = Grid.slabs(domain, COORDINATE_CHUNK_BYTES / itemBytes);
        String dtype =
                fixed.numbers().map(numbers -> Dtype.spell(numbers.type())).orElse("<U" + width);
        documents.addArray(fixed.name(), dtype, domain, grid.unit(), fixed.dimensions(), fixed.attributes(), "");
        for (Domain part : grid.cut(domain)) {
            known.put(
                    fixed.name() + "/" + Chunks.key(grid.steps(part).origin(), "."),
                    () -> fixed.numbers()
                            .map(numbers ->
                                    pack(Tiles.crop(new Tile(domain, List.of(numbers)), domain, part), grid.unit()))
                            .orElseGet(() -> pack(
                                    texts.subList((int) part.lo(0), (int) part.hi(0) + 1), itemBytes, grid.unit())));
        }
    }

    private static byte[] pack(Tile cells, Domain chunk) {
        int count = (int) chunk.cells();
        List<Channel> channels = cells.cells() == count
                ? cells.channels()
                : new TileCanvas(chunk, cells.types(), true)
                        .paste(cells, cells.shape())
                        .tile()
                        .channels();
        byte[] bytes = new byte[count * channels.size() * channels.get(0).type().bytes()];
        Interleaving.pack(channels, 0, count, bytes, 0);
        return Zstd.compress(bytes, LEVEL);
    }

    private static byte[] pack(List<String> texts, int itemBytes, Domain chunk) {
        ByteBuffer bytes = ByteBuffer.allocate((int) chunk.cells() * itemBytes).order(ByteOrder.LITTLE_ENDIAN);
        for (int n = 0; n < texts.size(); n++) {
            bytes.position(n * itemBytes);
            texts.get(n).codePoints().forEach(bytes::putInt);
        }
        return Zstd.compress(bytes.array(), LEVEL);
    }
}
