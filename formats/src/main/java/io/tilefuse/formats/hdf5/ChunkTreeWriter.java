package io.tilefuse.formats.hdf5;

import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.LongStream;

/** Writes the {@link ChunkTree} of a dataset that has all its chunks, level by level from the leaves. */
final class ChunkTreeWriter {
    /** HDF5 reads every node as if it had room for this many. */
    private static final int ENTRIES = 64;

    private final Grid grid;
    private final Domain domain;
    private final List<StoredChunk> chunks;

    /** @param chunks in the order of the grid's boxes */
    ChunkTreeWriter(Grid grid, Domain domain, List<StoredChunk> chunks) {
        this.grid = grid;
        this.domain = domain;
        this.chunks = chunks;
    }

    /** Writes the nodes from an address on, and gives that of the root. */
    long write(long address, OutputStream out) throws IOException {
        int nodeBytes = start(0, 0, 0, 0).size() + (ENTRIES + 1) * key(0).size() + ENTRIES * Long.BYTES;
        long below = 0;
        long own = address;
        long span = 1;
        for (int level = 0, children = chunks.size(); ; level++) {
            int nodes = (children - 1) / ENTRIES + 1;
            for (int n = 0; n < nodes; n++) {
                int first = n * ENTRIES;
                int end = Math.min(children, first + ENTRIES);
                FieldBuffer node = start(
                        level,
                        end - first,
                        n == 0 ? CheckedStorage.NOWHERE : own + (n - 1L) * nodeBytes,
                        n == nodes - 1 ? CheckedStorage.NOWHERE : own + (n + 1L) * nodeBytes);
                for (int child = first; child < end; child++) {
                    node.add(key(child * span))
                            .wide(level == 0 ? chunks.get(child).address() : below + (long) child * nodeBytes);
                }
                node.add(key(end * span));
                out.write(node.add(new byte[nodeBytes - node.size()]).toArray());
            }
            if (nodes == 1) {
                return own;
            }
            below = own;
            own += (long) nodes * nodeBytes;
            span *= ENTRIES;
            children = nodes;
        }
    }

    private static FieldBuffer start(int level, int entries, long left, long right) {
        return new FieldBuffer()
                .text("TREE")
                .octets(1, level)
                .number(entries, 2)
                .wide(left)
                .wide(right);
    }

    /** A chunk's size, the filters that it skips, and its first cell. The key after the last chunk lies past the array. */
    private FieldBuffer key(long chunk) {
        boolean isPast = chunk >= chunks.size();
        FieldBuffer key = new FieldBuffer()
                .number(isPast ? 0 : chunks.get((int) chunk).bytes(), 4)
                .number(0, 4);
        LongStream.of(
                        isPast
                                ? grid.around(domain).extents()
                                : grid.part(domain, chunk).origin())
                .forEach(key::wide);
        return key.wide(0);
    }
}
