package io.tilefuse.formats.hdf5;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.formats.cf.CfLayout;
import io.tilefuse.formats.compression.Zlib;
import io.tilefuse.formats.contract.CellQueue;
import io.tilefuse.formats.contract.CellSource;
import io.tilefuse.formats.io.PackingBatch;
import io.tilefuse.formats.io.Spool;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Shuffle;
import io.tilefuse.model.tile.Tile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Writes a netCDF-4 file whose data variables are in shuffled and deflated chunks. The file's first bytes state its length,
 * so the chunks and their indexes wait in a spool until all are there.
 */
public final class DeflatedCells implements CellLayout {
    /** Of a chunk of one variable. HDF5's cache of chunks holds this much by default. */
    private static final int MOST_CHUNK_BYTES = 1 << 20;

    /** Of the chunks of all variables at one place. */
    private static final int MOST_SLAB_BYTES = 8 << 20;

    private static final int SPOOL_MEMORY = 1 << 20;

    private final CfLayout layout;
    private final Domain domain;
    private final Grid grid;
    private final int level;
    private final long[] roots;
    private long bytes;

    /** The level is that of deflate, from 1 to 9. */
    public DeflatedCells(CfLayout layout, Domain placed, int level) {
        this.layout = layout;
        this.domain = Domain.ofExtents(placed.extents());
        this.level = level;
        this.roots = new long[layout.data().size()];
        CellType cell = layout.input().cellType();
        int widest = cell.channels().stream().mapToInt(Atom::bytes).max().orElseThrow();
        this.grid = Grid.slabs(domain, Math.min(MOST_CHUNK_BYTES / widest, MOST_SLAB_BYTES / cell.bytes()));
    }

    public void write(CellSource cells, OutputStream out) throws IOException {
        long start = Preamble.of(layout, domain, this).size();
        try (Spool spool = new Spool(SPOOL_MEMORY)) {
            List<List<StoredChunk>> chunks = writeChunks(cells, start, spool);
            for (int n = 0; n < roots.length; n++) {
                roots[n] = new ChunkTreeWriter(grid, domain, chunks.get(n)).write(start + spool.size(), spool) - start;
            }
            bytes = spool.size();
            Preamble.of(layout, domain, this).writeTo(out);
            spool.open(0, bytes).transferTo(out);
        }
    }

    private List<List<StoredChunk>> writeChunks(CellSource cells, long start, Spool spool) throws IOException {
        List<List<StoredChunk>> chunks = Stream.<List<StoredChunk>>generate(ArrayList::new)
                .limit(roots.length)
                .toList();
        CellQueue queue = new CellQueue(cells);
        PackingBatch batch = new PackingBatch(cells::forEach);
        for (Domain box : grid.cut(domain)) {
            Tile slab = queue.fill(Tile.allocate(layout.input().cellType().channels(), box));
            for (int n = 0; n < roots.length; n++) {
                Channel channel = slab.channel(n);
                List<StoredChunk> own = chunks.get(n);
                batch.add((long) channel.length() * channel.type().bytes(), () -> pack(channel), packed -> {
                    own.add(new StoredChunk(start + spool.size(), packed.length, 0));
                    spool.write(packed);
                });
            }
        }
        batch.flush();
        return chunks;
    }

    /** A slab at the array's edge is short only along its first axis of several steps, so its padding comes last. */
    private byte[] pack(Channel channel) {
        int width = channel.type().bytes();
        byte[] plain = new byte[(int) grid.unit().cells() * width];
        channel.writeTo(ByteBuffer.wrap(plain).order(ByteOrder.LITTLE_ENDIAN), 0, channel.length());
        return Zlib.deflate(Shuffle.split(plain, plain.length, width, new byte[plain.length]), level);
    }

    @Override
    public long bytes() {
        return bytes;
    }

    @Override
    public void describe(HeaderWriter header, int variable, long cellsAddress) {
        header.deflated(
                cellsAddress + roots[variable],
                grid.unit().extents(),
                layout.data().get(variable).type().bytes(),
                level);
    }
}
