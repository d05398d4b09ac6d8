package io.tilefuse.api;

import io.tilefuse.model.PublicApi;
import java.util.Iterator;
import java.util.stream.IntStream;

/**
 * A statement's answer. It holds the snapshot that the statement read, so close it. Elements are computed when they
 * are asked for, by one thread at a time; so {@link #get} can throw a {@link RasqlException} too.
 */
@PublicApi
public interface Result extends AutoCloseable, Iterable<Element> {
    /** What the statement did. */
    enum Kind {
        /** It only read. */
        RETRIEVAL,
        /** It stored a new array, whose OID is the one element. */
        INSERT,
        /** It wrote something else, and has no elements. */
        UPDATE
    }

    Kind kind();

    int size();

    Element get(int n);

    @Override
    default Iterator<Element> iterator() {
        return IntStream.range(0, size()).mapToObj(this::get).iterator();
    }

    @Override
    void close();
}
