package io.tilefuse.storage.jdbc;

import java.io.InputStream;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** One database of a base DBMS. Each action completes the sentence "cannot ..." of a failure. Thread-safe. */
public interface Backend extends AutoCloseable {
    /** Runs queries, and again if their connection is lost. */
    <T> T read(Supplier<String> action, ConnectionWork<T> work);

    /** The same, for queries that no other process's commit may come between. */
    <T> T readTogether(Supplier<String> action, ConnectionWork<T> work);

    /** What is made of a tile's bytes, which can be read only meanwhile. Empty if there is no such row. */
    <T> Optional<T> readTile(Supplier<String> action, long id, Function<InputStream, T> reader);

    /** Runs the work and commits it, or rolls it back. */
    <T> T write(String action, ConnectionWork<T> work);

    /** Begins one transaction's writes to this database. */
    Outbox outbox();

    /** Returns once all that has been committed would survive a crash. */
    void sync();

    /** Returns once no commit that failed, and cannot be read now, could turn up after a crash. */
    void confirmFailures();

    /** Syncs after deletes, whose space is also made fit to be used again. */
    void reclaim();

    @Override
    void close();
}
