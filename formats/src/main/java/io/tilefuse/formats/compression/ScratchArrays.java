package io.tilefuse.formats.compression;

import java.lang.ref.SoftReference;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Function;

/**
 * Arrays for bytes on their way from a file to cells. Chunks follow each other by the thousand, and clearing new arrays
 * for each takes as long as reading it. There are as many as threads have needed at once, while memory lasts.
 */
public final class ScratchArrays {
    /** A larger chunk takes so long to decode that a new array does not show. */
    private static final int MOST_BYTES = 4 << 20;

    private static final Deque<SoftReference<byte[]>> IDLE = new ConcurrentLinkedDeque<>();

    private ScratchArrays() {}

    /** Lends an array of at least this length, which holds whatever was last left in it. */
    public static <T> T lend(int length, Function<byte[], T> user) {
        if (length > MOST_BYTES) {
            return user.apply(new byte[length]);
        }
        SoftReference<byte[]> idle = IDLE.pollFirst();
        byte[] array = idle == null ? null : idle.get();
        if (array == null || array.length < length) {
            array = new byte[length];
        }
        try {
            return user.apply(array);
        } finally {
            IDLE.addFirst(new SoftReference<>(array));
        }
    }
}
