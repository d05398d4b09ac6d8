package io.tilefuse.api;

import io.tilefuse.api.support.PublicApi;
import java.util.Iterator;
import java.util.stream.IntStream;

/**
 * A statement's answer: an element for each array that it matched. That of a query holds a snapshot, so close it. That
 * of a write holds nothing.
 *
 * <p>Elements are computed when they are asked for, by one thread at a time, so {@link #get} can throw a {@link
 * RasqlException} too. A server sends them once, so there is no going back to an earlier one, and an array or a
 * file can be read only once.
 */
@PublicApi
public interface Result extends AutoCloseable, Iterable<Element> {
    /** What a statement did. */
    enum Kind {
        /** It only read. */
        RETRIEVAL,
        /** It stored a new array, whose OID is the one element. */
        INSERT,
        /** It wrote something else, and has no elements. */
        UPDATE
    }

    /** What the statement did. */
    Kind kind();

    /** The number of elements. */
    int size();

    /** How many arrays the statement stored, changed or deleted. It is 0 for one that defines or drops something. */
    default int changedArrays() {
        return kind() == Kind.INSERT ? size() : 0;
    }

    /** A sentence for people on what a {@code select ... into} did. It is empty for any other statement. */
    default String summary() {
        return "";
    }

    /** An element, counted from 0. */
    Element get(int n);

    @Override
    default Iterator<Element> iterator() {
        return IntStream.range(0, size()).mapToObj(this::get).iterator();
    }

    /** Stops what is still being computed, and closes the streams of the elements. */
    @Override
    void close();
}
