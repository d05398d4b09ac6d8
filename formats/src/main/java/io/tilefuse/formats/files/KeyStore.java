package io.tilefuse.formats.files;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.formats.io.Bytes;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Values under keys such as {@code tas/c/0/1}. Any thread may read them. */
public interface KeyStore {
    /** One of these is at the top of every Zarr store. */
    List<String> ZARR_MARKS = List.of("zarr.json", ".zgroup", ".zarray");

    /** As {@code firstBytes}, for a value that is read whole. */
    int WHOLE = Integer.MAX_VALUE;

    /**
     * What is made of a value, whose bytes last only as long as the call.
     *
     * @param firstBytes how many the reader starts with: from the value's start or, if negative, from its end
     */
    <T> Optional<T> read(String key, int firstBytes, Function<Bytes, T> reader);

    /** Says that these values may soon be read whole. Where a read waits for a network, they are fetched meanwhile. */
    default void expect(List<String> keys) {}

    /** Fails if one of these documents seemed absent only because it may not be read, which a server can leave open. */
    default void requireNotForbidden(List<String> keys) {}

    /** The names that continue a prefix up to a slash, in order, if they can be listed. A prefix is empty or ends in one. */
    Optional<List<String>> folders(String prefix);

    /** All of a value, unless it is longer than it can be. */
    static byte[] whole(Bytes value, int mostBytes) {
        if (value.size() > mostBytes) {
            throw ErrorCode.CONVERSION_FAILED.error(
                    "it has %d bytes, where at most %d can be", value.size(), mostBytes);
        }
        ByteBuffer buffer = ByteBuffer.allocate((int) value.size());
        value.read(0, buffer);
        return buffer.array();
    }
}
