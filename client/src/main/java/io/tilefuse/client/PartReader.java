package io.tilefuse.client;

import io.tilefuse.api.ServerException;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.james.mime4j.MimeException;
import org.apache.james.mime4j.stream.EntityState;
import org.apache.james.mime4j.stream.MimeConfig;
import org.apache.james.mime4j.stream.MimeTokenStream;
import org.jspecify.annotations.Nullable;

/** Reads the parts of a multipart body in order, in bounded memory. A part that is cut off never looks whole. */
final class PartReader {
    /** Only strict parsing fails at a missing boundary. A header may spell a type of thousands of bands. */
    private static final MimeConfig CONFIG = MimeConfig.copy(MimeConfig.PERMISSIVE)
            .setStrictParsing(true)
            .setMaxHeaderLen(-1)
            .setMaxContentLen(-1)
            .build();

    /** The parser takes and gives 4 KiB at a time, which is too little for a system call. */
    private static final int BUFFER_BYTES = 1 << 16;

    private final MimeTokenStream tokens = new MimeTokenStream(CONFIG);
    private final Function<IOException, RuntimeException> brokeOff;
    private @Nullable Part current;

    /** @param brokeOff gives what is thrown if the body ends early, so that it is not taken for a target's failure */
    PartReader(InputStream body, String contentType, Function<IOException, RuntimeException> brokeOff) {
        this.brokeOff = brokeOff;
        tokens.parseHeadless(new BufferedInputStream(new Unasked(body), BUFFER_BYTES), contentType);
    }

    /**
     * A buffer asks how much is available after each short read. The JDK's chunked stream then takes in all that the
     * socket has, so it would come to hold the whole lead of a server that is faster than its client.
     */
    private static final class Unasked extends FilterInputStream {
        Unasked(InputStream body) {
            super(body);
        }

        @Override
        public int available() {
            return 0;
        }
    }

    /** Skips what is unread of the part before, which then cannot be read any more. */
    Part next() {
        if (current != null) {
            current.passed = current.read() >= 0;
        }
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        try {
            for (EntityState state = tokens.next(); state != EntityState.T_BODY; state = tokens.next()) {
                if (state == EntityState.T_FIELD) {
                    headers.put(tokens.getField().getName(), tokens.getField().getBody());
                } else if (state == EntityState.T_END_OF_STREAM) {
                    throw ServerException.foreign();
                }
            }
        } catch (MimeException e) {
            throw brokeOff.apply(new IOException(e));
        } catch (IOException e) {
            throw brokeOff.apply(e);
        }
        current = new Part(headers, tokens.getInputStream());
        return current;
    }

    /** One part's content. */
    final class Part extends InputStream {
        private final Map<String, String> headers;
        private final InputStream content;
        private OptionalLong expected = OptionalLong.empty();
        private long received;
        private boolean passed;

        private Part(Map<String, String> headers, InputStream content) {
            this.headers = headers;
            this.content = content;
        }

        Optional<String> header(String name) {
            return Optional.ofNullable(headers.get(name));
        }

        /** Tells the length of the content, so that any other is an error. */
        void expect(long length) {
            expected = OptionalLong.of(length);
        }

        @Override
        public int read() {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        @Override
        public int read(byte[] into, int offset, int length) {
            if (passed) {
                throw new IllegalStateException("the result has moved on to its next element");
            }
            try {
                int count = content.read(into, offset, length);
                received += Math.max(count, 0);
                long whole = expected.orElse(received);
                if (received > whole || (count < 0 && received < whole)) {
                    throw ServerException.foreign();
                }
                return count;
            } catch (IOException e) {
                throw brokeOff.apply(e);
            }
        }

        @Override
        public long transferTo(OutputStream out) throws IOException {
            long before = received;
            byte[] buffer = new byte[BUFFER_BYTES];
            for (int count; (count = readNBytes(buffer, 0, buffer.length)) > 0; ) {
                out.write(buffer, 0, count);
            }
            return received - before;
        }

        @Override
        public byte[] readAllBytes() {
            try {
                return super.readAllBytes();
            } catch (IOException e) {
                throw brokeOff.apply(e);
            }
        }
    }
}
