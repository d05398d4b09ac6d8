package io.tilefuse.jdbc;

import io.tilefuse.api.Cells;
import io.tilefuse.api.Element;
import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.TilefuseException;
import io.tilefuse.jdbc.plumbing.SqlErrors;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.sql.Blob;
import java.sql.SQLException;
import java.util.HexFormat;
import javax.sql.rowset.serial.SerialBlob;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of an array or an encoded file in the current row. They come from the database once: either all into memory,
 * where they stay, or as a stream, which ends when the result set moves on.
 */
final class RowContent implements CellArray.Source {
    /** An array up to this size is read at once, so that it outlasts its row. */
    private static final int SMALL_BYTES = 1 << 20;

    private static final int COPY_BYTES = 256 * 1024;

    private final Element element;
    private byte @Nullable [] bytes;
    private @Nullable Cells cells;
    private @Nullable InputStream stream;
    private volatile boolean left;

    RowContent(Element element) {
        this.element = element;
    }

    /** The value that a getter of this type wants. */
    Object as(Class<?> type) throws SQLException {
        boolean encoded = element.kind() == Element.Kind.ENCODED;
        if (type == InputStream.class) {
            return stream();
        }
        if (type == String.class) {
            return encoded ? encodedText() : array().text();
        }
        if (type == Reader.class) {
            return encoded && isText()
                    ? new InputStreamReader(stream(), StandardCharsets.UTF_8)
                    : new StringReader((String) as(String.class));
        }
        if (!encoded && type == Cells.class) {
            return cells();
        }
        if (!encoded && type.isArray() && type != byte[].class) {
            Object all = array().getArray();
            return type.isInstance(all) ? all : array();
        }
        if (type == Blob.class) {
            return new SerialBlob(bytes());
        }
        return type == byte[].class || (encoded && type == Object.class) ? bytes() : encoded ? this : array();
    }

    private boolean isText() {
        return element.mediaType().startsWith("text/") || element.mediaType().contains("json");
    }

    private String encodedText() throws SQLException {
        return isText()
                ? new String(bytes(), StandardCharsets.UTF_8)
                : HexFormat.of().formatHex(bytes());
    }

    private CellArray array() throws SQLException {
        CellArray array = CellArray.of(element, this);
        if (array.byteCount() <= SMALL_BYTES && stream == null) {
            bytes();
        }
        return array;
    }

    @Override
    public boolean isInMemory() {
        return bytes != null;
    }

    @Override
    public Cells cells() throws SQLException {
        if (cells == null) {
            cells = Cells.of(element, bytes());
        }
        return cells;
    }

    private byte[] bytes() throws SQLException {
        if (bytes == null) {
            requireUnread();
            try {
                bytes = element.bytes();
            } catch (TilefuseException | UncheckedIOException failure) {
                // What was refused for its size is unread, and can still be streamed.
                SQLException error = SqlErrors.of(failure);
                if (error.getErrorCode() != ErrorCode.LIMIT_EXCEEDED.number()) {
                    left = true;
                }
                throw error;
            }
        }
        return bytes;
    }

    @Override
    public InputStream stream() throws SQLException {
        if (bytes != null) {
            return new ByteArrayInputStream(bytes);
        }
        requireUnread();
        stream = new Reading(element.open());
        return stream;
    }

    private void requireUnread() throws SQLException {
        if (left || stream != null) {
            throw SqlErrors.error(
                    "24000", "a large array or file can be read only once, and only while its row is current");
        }
    }

    void leave() {
        left = true;
        try {
            if (stream != null) {
                stream.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String toString() {
        return "a file of the type " + element.mediaType();
    }

    /** Fails as a stream should. The cause is the {@link SQLException} that a getter would have thrown. */
    private final class Reading extends InputStream {
        private final InputStream source;

        Reading(InputStream source) {
            this.source = source;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            if (left) {
                throw new IOException("the result set has moved on from this stream's row");
            }
            try {
                return source.read(into, offset, length);
            } catch (TilefuseException failure) {
                throw new IOException(failure.getMessage(), SqlErrors.of(failure));
            }
        }

        /** Java's own moves 8 KiB at a time, which is a system call for each when the target is a file. */
        @Override
        public long transferTo(OutputStream target) throws IOException {
            byte[] block = new byte[COPY_BYTES];
            long total = 0;
            for (int count = read(block); count >= 0; count = read(block)) {
                target.write(block, 0, count);
                total += count;
            }
            return total;
        }

        @Override
        public void close() throws IOException {
            source.close();
        }
    }
}
