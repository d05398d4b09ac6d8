package io.tilefuse.formats.hdf5;

import io.tilefuse.api.RasqlException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The B-tree of version 1 that lists a dataset's chunks by their first cells, as netCDF-4 writes it. Its nodes lie
 * scattered among the chunks, so only those on the way to a chunk are read.
 *
 * <p>It has no checksums. All that stands between damage and wrong cells is that each node's keys must rise, within the
 * bounds that its parent gives, and that a chunk counts as absent only once the whole tree has been found sound.
 */
final class ChunkTree {
    private static final ByteBuffer SIGNATURE =
            StandardCharsets.US_ASCII.encode("TREE\1").asReadOnlyBuffer();
    private static final int FIXED_BYTES = 8;

    /** That of a node in a file written with HDF5's defaults. */
    private static final int USUAL_ENTRIES = 64;

    private final CheckedStorage storage;
    private final int rank;
    private final Consumer<long[]> check;
    private final Branch root;
    private volatile boolean sound;

    /** @param check refuses an offset at which no chunk can start */
    ChunkTree(CheckedStorage storage, long address, int rank, Consumer<long[]> check) {
        this.storage = storage;
        this.rank = rank;
        this.check = check;
        this.root = new Branch(new StoredChunk(address, 0, 0), new long[rank], null, -1);
    }

    Optional<StoredChunk> find(long[] offset) {
        Branch branch = root;
        while (branch != null && !branch.isChunk()) {
            Branch chosen = null;
            for (Branch child : branch.children()) {
                chosen = Arrays.compare(child.first, offset) <= 0 ? child : chosen;
            }
            branch = chosen;
        }
        if (branch != null && Arrays.equals(branch.first, offset)) {
            return Optional.of(branch.place);
        }
        if (!sound) {
            readAll(List.of(root));
            sound = true;
        }
        return Optional.empty();
    }

    private void readAll(List<Branch> level) {
        List<Branch> nodes = level.stream().filter(branch -> !branch.isChunk()).toList();
        nodes.forEach(node -> storage.expect(node.place.address(), nodeBytes(USUAL_ENTRIES)));
        nodes.forEach(node -> readAll(node.children()));
    }

    private long nodeBytes(int entries) {
        int keyBytes = 2 * Integer.BYTES + (rank + 1) * Long.BYTES;
        return FIXED_BYTES + 2L * storage.getSizeOfOffsets() + (long) entries * (keyBytes + storage.getSizeOfOffsets());
    }

    private static RasqlException disorder() {
        return CheckedStorage.damaged("its index of chunks is out of order");
    }

    /** An entry of a node, which leads to a chunk or to another node. */
    private final class Branch {
        private final StoredChunk place;
        private final long[] first;

        /** Where the next branch starts, if there is one. */
        private long @Nullable [] limit;

        /** Of the node that has this entry. The root is in none, and has -1. */
        private final int level;

        private @Nullable List<Branch> children;

        Branch(StoredChunk place, long[] first, long @Nullable [] limit, int level) {
            this.place = place;
            this.first = first;
            this.limit = limit;
            this.level = level;
        }

        boolean isChunk() {
            return level == 0;
        }

        synchronized List<Branch> children() {
            if (children == null) {
                children = read();
            }
            return children;
        }

        private List<Branch> read() {
            storage.expect(place.address(), nodeBytes(USUAL_ENTRIES));
            ByteBuffer start = storage.map(place.address(), FIXED_BYTES);
            int own = Byte.toUnsignedInt(start.get(SIGNATURE.limit()));
            if (!start.slice(0, SIGNATURE.limit()).equals(SIGNATURE) || (level > 0 && own != level - 1)) {
                throw CheckedStorage.damaged("the structure TREE is not where it should be");
            }
            int entries = start.getChar(SIGNATURE.limit() + 1);
            ByteBuffer node = storage.map(place.address(), nodeBytes(entries)).position((int) nodeBytes(0));
            List<Branch> branches = new ArrayList<>();
            for (int n = 0; n < entries; n++) {
                Branch branch = entry(node, own);
                boolean rises = n == 0
                        ? Arrays.compare(first, branch.first) <= 0
                        : Arrays.compare(branches.get(n - 1).first, branch.first) < 0;
                if (!rises || (limit != null && Arrays.compare(branch.first, limit) >= 0)) {
                    throw disorder();
                }
                if (n > 0) {
                    branches.get(n - 1).limit = branch.first;
                }
                branches.add(branch);
            }
            return branches;
        }

        private Branch entry(ByteBuffer node, int own) {
            long bytes = Integer.toUnsignedLong(node.getInt());
            int skippedFilters = node.getInt();
            long[] offset = new long[rank];
            Arrays.setAll(offset, axis -> node.getLong());
            node.getLong(); // The offset within an element.
            if (own == 0) {
                check.accept(offset);
            }
            return new Branch(new StoredChunk(storage.address(node), bytes, skippedFilters), offset, limit, own);
        }
    }
}
