package io.tilefuse.storage.h2;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalLong;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;

/**
 * H2's file, shown to H2 as it was at a {@link Checkpoint}.
 *
 * <p>Left to itself after a crash, H2 searches the file for the newest chunk that looks whole. That chunk may be torn, or
 * hold half a commit, or be older than what was acknowledged. So H2 gets a header that names the checkpoint's chunk, and
 * is told that the file ends after that header, which leaves it nowhere to search. It still reads the chunks that the
 * named one lists.
 */
record ChunkFile(Disk disk, Path path) {
    /** Empty if the file has lost a chunk of this state. Nothing is written. */
    Optional<FreezingFile> openAt(Checkpoint checkpoint) throws IOException {
        // After a crash, a chunk that is listed but dead may have been overwritten. H2's quick test would fail on that,
        // and go on to read older states, which may be rubbish by now.
        boolean quick = header().isClosedAt(checkpoint) && passesQuickTest(checkpoint);
        return quick || holds(Optional.of(checkpoint)) ? Optional.of(showing(checkpoint, quick)) : Optional.empty();
    }

    private boolean passesQuickTest(Checkpoint checkpoint) throws IOException {
        try {
            return stateOf(showing(checkpoint, true), true).equals(Optional.of(checkpoint));
        } catch (OutOfMemoryError rubbishTakenForALength) {
            return false;
        }
    }

    /** Whether there is a checkpoint, and the file has every chunk that it needs. */
    boolean holds(Optional<Checkpoint> checkpoint) throws IOException {
        return checkpoint.isPresent()
                && stateOf(showing(checkpoint.get(), false), false).equals(checkpoint);
    }

    /** The file as it is, for H2 to search. */
    FreezingFile open() throws IOException {
        return new FreezingFile(disk.open(path));
    }

    boolean hasChunks() throws IOException {
        try (FreezingFile file = open()) {
            return file.size() > FileHeader.BYTES;
        }
    }

    /** The state that H2's own search finds. */
    Optional<Checkpoint> foundState() throws IOException {
        return stateOf(open(), false);
    }

    FileHeader header() throws IOException {
        ByteBuffer start = ByteBuffer.allocate(FileHeader.BYTES);
        try (FreezingFile file = open()) {
            file.read(start, 0);
        }
        return FileHeader.of(start.array());
    }

    void sync() throws IOException {
        try (FileChannel file = disk.open(path)) {
            file.force(true);
        }
    }

    private FreezingFile showing(Checkpoint checkpoint, boolean clean) throws IOException {
        FreezingFile file = open();
        file.write(FileHeader.naming(checkpoint, clean).bytes(), 0);
        file.pretendSize(OptionalLong.of(FileHeader.BYTES));
        return file;
    }

    /** The state in which H2 would open a file, which this closes. */
    private Optional<Checkpoint> stateOf(FreezingFile file, boolean quick) throws IOException {
        try (file;
                MVStore store = LentFile.lend(
                        path,
                        file,
                        name -> new MVStore.Builder()
                                .fileName(name)
                                .readOnly()
                                .cacheSize(1)
                                .open())) {
            file.pretendSize(OptionalLong.empty());
            return quick && H2Internals.lengthInUse(store) > file.size()
                    ? Optional.empty()
                    : H2Internals.lastStored(store);
        } catch (MVStoreException unreadable) {
            if (unreadable.getErrorCode() == DataUtils.ERROR_FILE_LOCKED) {
                throw new IOException("another program has its file open", unreadable);
            }
            return Optional.empty();
        }
    }
}
