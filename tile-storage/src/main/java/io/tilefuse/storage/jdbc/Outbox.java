package io.tilefuse.storage.jdbc;

import java.io.InputStream;

/** The rows that one transaction adds to one {@link Backend}. One thread at a time may use it. */
public interface Outbox extends AutoCloseable {
    void addTile(long id, InputStream content, long length);

    void addPage(long id, byte[] content);

    /** Commits the rows added so far, together with some work. */
    <T> T commit(String action, ConnectionWork<T> work);

    /**
     * Commits the rows added so far.
     *
     * @return what frees their memory, which any thread may run while another goes on using this
     */
    default Runnable commitRows() {
        commit("store tiles", sql -> true);
        return () -> {};
    }

    /** Says that the rows added since the last commit are not needed. */
    void forget();

    /** Makes durable all that anybody has committed. It fails if any row committed through this may have been lost. */
    void sync(String action);

    /** Gives up what is uncommitted. This cannot fail. */
    @Override
    void close();
}
