package io.tilefuse.formats.netcdf;

import io.tilefuse.formats.cells.ChunkedArray;
import io.tilefuse.formats.cf.Characters;
import io.tilefuse.formats.cf.Variable;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.Tile;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;

/**
 * A variable of a classic file. Its cells follow each other, but those of a record variable only within one record.
 *
 * @param pitch the bytes from one record to the next
 */
record ClassicVariable(Bytes bytes, ClassicFile.Entry entry, long records, long pitch) implements Variable {
    private static final int SLAB_BYTES = 4 << 20;

    @Override
    public String name() {
        return entry.name();
    }

    @Override
    public List<String> dimensions() {
        List<String> all =
                entry.axes().stream().map(ClassicFile.Dimension::name).toList();
        return isText() ? Characters.dimensions(name(), all) : all;
    }

    @Override
    public Map<String, Attribute> attributes() {
        return entry.attributes();
    }

    @Override
    public boolean isText() {
        return entry.text();
    }

    @Override
    public boolean isPrefilled() {
        return true;
    }

    @Override
    public TiledArray cells() {
        long[] extents = entry.axes().stream()
                .mapToLong(axis -> axis.length() == 0 ? records : axis.length())
                .toArray();
        Domain domain = ChunkedArray.domainOf(extents);
        Domain slab = Grid.slabs(domain, SLAB_BYTES / entry.type().bytes()).unit();
        return new ChunkedArray(entry.type(), extents, slab.extents(), (index, box) -> read(domain, box));
    }

    @Override
    public List<String> texts() {
        TiledArray cells = cells();
        int last = entry.axes().size() - 1;
        return Characters.rows(
                cells, dimensions().size() > last ? 1 : cells.domain().extent(last), attributes());
    }

    private Tile read(Domain domain, Domain slab) {
        Tile tile = Tile.allocate(List.of(entry.type()), slab);
        int size = entry.type().bytes();
        long offset = domain.offsetOf(slab.origin()) * size;
        boolean gaps = entry.hasRecords() && pitch > entry.bytes();
        int run = (int) (gaps ? slab.cells() / slab.extent(0) : slab.cells());
        long start = entry.begin() + offset + (gaps ? slab.lo(0) * (pitch - entry.bytes()) : 0);
        ByteBuffer buffer = ByteBuffer.allocate(run * size);
        for (int n = 0; n < tile.cells() / run; n++) {
            bytes.expect(start + n * pitch, buffer.capacity());
        }
        for (int n = 0; n < tile.cells() / run; n++) {
            bytes.read(start + n * pitch, buffer.clear());
            tile.channel(0).readFrom(buffer.flip(), n * run, run);
        }
        return tile;
    }
}
