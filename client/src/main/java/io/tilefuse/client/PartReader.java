package io.tilefuse.client;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.tilefuse.api.ServerException;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the parts of a multipart body in order, in bounded memory. A part that is cut off never looks whole. */
final class PartReader {
    private static final byte[] END_OF_HEADERS = "\r\n\r\n".getBytes(US_ASCII);
    private static final int FIRST_BUFFER_BYTES = 4 * 1024;
    private static final int LATER_BUFFER_BYTES = 256 * 1024;

    /** A smaller read would cost more in system calls than it saves by passing the buffer by. */
    private static final int LEAST_DIRECT_BYTES = 32 * 1024;

    private final InputStream body;
    private final byte[] delimiter;
    private final Function<IOException, RuntimeException> brokeOff;
    private byte[] buffer = new byte[FIRST_BUFFER_BYTES];
    private int start;
    private int end;
    private @Nullable Part current;

    /** @param brokeOff gives what is thrown if the body ends early, so that it is not taken for a target's failure */
    PartReader(InputStream body, String boundary, Function<IOException, RuntimeException> brokeOff) {
        this.body = body;
        this.delimiter = ("\r\n--" + boundary).getBytes(US_ASCII);
        this.brokeOff = brokeOff;
    }

    /** Skips what is unread of the part before, which then cannot be read any more. */
    Part next() {
        if (current != null) {
            current.pass();
        }
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        // The first line is the boundary, or what is left of it.
        new String(new Part(Map.of(), END_OF_HEADERS).readAllBytes(), US_ASCII)
                .lines()
                .skip(1)
                .map(line -> line.split(": ", 2))
                .forEach(field -> headers.put(field[0], field[field.length - 1]));
        current = new Part(headers, delimiter);
        return current;
    }

    /** The bytes up to a mark. */
    final class Part extends InputStream {
        private final Map<String, String> headers;
        private final byte[] mark;
        private final int[] shifts = new int[256];
        private int ready;
        private boolean sized;

        /** How many bytes after the ready ones are known to be content. */
        private long expected;

        private boolean ended;
        private boolean passed;

        private Part(Map<String, String> headers, byte[] mark) {
            this.headers = headers;
            this.mark = mark;
            // Horspool's search, which looks at about one byte in forty of a compressed file.
            Arrays.fill(shifts, mark.length);
            for (int n = 0; n < mark.length - 1; n++) {
                shifts[mark[n] & 0xff] = mark.length - 1 - n;
            }
        }

        Optional<String> header(String name) {
            return Optional.ofNullable(headers.get(name));
        }

        /** Tells the length of the content, which then is not searched for the mark and can go straight to a reader. */
        void expect(long length) {
            sized = true;
            expected = length;
        }

        @Override
        public int read() {
            return hasMore() ? buffer[take(1)] & 0xff : -1;
        }

        @Override
        public int read(byte[] into, int offset, int length) {
            if (start == end && Math.min(length, expected) >= LEAST_DIRECT_BYTES) {
                int count = receive(into, offset, (int) Math.min(length, expected));
                expected -= count;
                return count;
            }
            if (length == 0 || !hasMore()) {
                return length == 0 ? 0 : -1;
            }
            int count = Math.min(length, ready);
            System.arraycopy(buffer, take(count), into, offset, count);
            return count;
        }

        @Override
        public long transferTo(OutputStream out) throws IOException {
            long total = 0;
            while (hasMore()) {
                int count = ready;
                out.write(buffer, take(count), count);
                total += count;
            }
            return total;
        }

        @Override
        public byte[] readAllBytes() {
            ByteArrayOutputStream all = new ByteArrayOutputStream();
            while (hasMore()) {
                int count = ready;
                all.write(buffer, take(count), count);
            }
            return all.toByteArray();
        }

        private void pass() {
            boolean unread = hasMore();
            while (hasMore()) {
                take(ready);
            }
            passed = unread;
        }

        private int take(int count) {
            ready -= count;
            start += count;
            return start - count;
        }

        private boolean hasMore() {
            if (passed) {
                throw new IllegalStateException("the result has moved on to its next element");
            }
            while (ready == 0 && !ended) {
                if (start == end) {
                    refill();
                } else if (expected > 0) {
                    ready = (int) Math.min(expected, end - start);
                    expected -= ready;
                } else {
                    search();
                }
            }
            return ready > 0;
        }

        private void search() {
            int at = start;
            while (at + mark.length <= end && !isMarkAt(at)) {
                at += shifts[buffer[at + mark.length - 1] & 0xff];
            }
            if (sized && at > start) {
                throw ServerException.foreign();
            }
            ready = at - start;
            if (ready == 0 && at + mark.length <= end) {
                start += mark.length;
                ended = true;
            } else if (ready == 0) {
                refill();
            }
        }

        private boolean isMarkAt(int at) {
            return buffer[at] == mark[0] && Arrays.equals(buffer, at, at + mark.length, mark, 0, mark.length);
        }
    }

    /** Keeps the bytes that may be the beginning of a mark, and reads more. */
    private void refill() {
        byte[] room = end == FIRST_BUFFER_BYTES && buffer.length == end ? new byte[LATER_BUFFER_BYTES] : buffer;
        System.arraycopy(buffer, start, room, 0, end - start);
        buffer = room;
        end -= start;
        start = 0;
        end += receive(buffer, end, buffer.length - end);
    }

    private int receive(byte[] into, int offset, int length) {
        try {
            int count = body.read(into, offset, length);
            if (count <= 0) {
                throw new EOFException();
            }
            return count;
        } catch (IOException e) {
            throw brokeOff.apply(e);
        }
    }
}
