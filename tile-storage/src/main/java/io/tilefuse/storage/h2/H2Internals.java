package io.tilefuse.storage.h2;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Queue;
import org.h2.engine.Database;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.mvstore.Chunk;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.FileStore;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.RandomAccessStore;
import org.h2.mvstore.WriteBuffer;
import org.h2.mvstore.db.LobStorageMap;

/** The few things that H2 has no public way to. They tie Tilefuse to one version of it. */
final class H2Internals {
    private static final Field LAST_CHUNK = field(FileStore.class, "lastChunk");
    private static final Field CHUNKS = field(FileStore.class, "chunks");
    private static final Field WRITE_BUFFERS = field(FileStore.class, "writeBufferPool");
    private static final Field TRANSACTION = field(SessionLocal.class, "transaction");
    private static final Field FILE_SIZE = field(FileStore.class, "size");
    private static final Field CURRENT_COUNTER = field(MVStore.class, "currentTxCounter");
    private static final Field MOST_UNSAVED = field(MVStore.class, "autoCommitMemory");
    private static final Field USERS = field(MVStore.TxCounter.class, "counter");

    private interface Access<T> {
        T get() throws ReflectiveOperationException;
    }

    private H2Internals() {}

    /** The state that H2 opened its file in, or has last written. An empty file has none. */
    static Optional<Checkpoint> lastStored(MVStore store) {
        return reflect(() -> Optional.ofNullable((Chunk<?>) LAST_CHUNK.get(store.getFileStore())))
                .map(Checkpoint::at);
    }

    /** Where a page starts in the file, unless its chunk is still being written. */
    static OptionalLong placeOf(MVStore store, long page) {
        return reflect(() -> {
            Chunk<?> last = (Chunk<?>) LAST_CHUNK.get(store.getFileStore());
            Chunk<?> chunk =
                    (Chunk<?>) ((Map<?, ?>) CHUNKS.get(store.getFileStore())).get(DataUtils.getPageChunkId(page));
            return last == null || chunk == null || chunk.version > last.version
                    ? OptionalLong.empty()
                    : OptionalLong.of(chunk.block * FileHeader.BLOCK_BYTES + DataUtils.getPageOffset(page));
        });
    }

    /** Has H2 make its next chunk in this buffer. It makes one at a time, so the buffer may be offered while in use. */
    @SuppressWarnings("unchecked")
    static void offerWriteBuffer(MVStore store, WriteBuffer buffer) {
        Queue<WriteBuffer> pool = reflect(() -> (Queue<WriteBuffer>) WRITE_BUFFERS.get(store.getFileStore()));
        pool.clear();
        pool.offer(buffer);
    }

    /** Lets at least so much wait in memory before H2 writes a chunk unasked, in the midst of an insert or a commit. */
    static void allowUnsaved(MVStore store, int bytes) {
        reflect(() -> {
            MOST_UNSAVED.setInt(store, Math.max(bytes, store.getAutoCommitMemory()));
            return store;
        });
    }

    /** Whether a rollback has anything to end. Without a transaction it would only cost a statement. */
    static boolean hasTransaction(Connection connection) {
        return reflect(() -> TRANSACTION.get(((JdbcConnection) connection).getSession()) != null);
    }

    /** Where the last of the chunks that are listed ends. */
    static long lengthInUse(MVStore store) {
        return reflect(() -> {
            Method length = RandomAccessStore.class.getDeclaredMethod("getFileLengthInUse");
            length.setAccessible(true);
            return (Long) length.invoke(store.getFileStore());
        });
    }

    /** H2 asks for its file's size only once. */
    static void correctFileSize(MVStore store, long size) {
        reflect(() -> {
            FILE_SIZE.setLong(store.getFileStore(), size);
            return size;
        });
    }

    /** H2 frees the BLOB of a deleted row some versions later, on a thread of its own, and forgets to if it is killed. */
    static void freeDeletedBlobs(Database engine) {
        reflect(() -> {
            Method cleanup = LobStorageMap.class.getDeclaredMethod("cleanup", long.class);
            cleanup.setAccessible(true);
            cleanup.invoke(engine.getLobStorage(), Long.MAX_VALUE);
            return engine;
        });
    }

    /**
     * A store that has failed can be left with a negative count of users, and then a thread that still has one of its
     * connections spins for ever in {@link MVStore#registerVersionUsage}. With a high count it goes on, and meets the
     * failure.
     */
    static void releaseSpinners(MVStore failed) {
        reflect(() -> {
            USERS.setInt(CURRENT_COUNTER.get(failed), Integer.MAX_VALUE / 2);
            return failed;
        });
    }

    private static Field field(Class<?> owner, String name) {
        Field field = reflect(() -> owner.getDeclaredField(name));
        field.setAccessible(true);
        return field;
    }

    private static <T> T reflect(Access<T> access) {
        try {
            return access.get();
        } catch (InvocationTargetException thrown) {
            throw org.h2.message.DbException.convert(thrown);
        } catch (ReflectiveOperationException otherVersion) {
            throw new LinkageError("Tilefuse needs exactly H2 2.4.240", otherVersion);
        }
    }
}
