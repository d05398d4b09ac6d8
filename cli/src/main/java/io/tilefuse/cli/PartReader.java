package io.tilefuse.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/** Reads the parts of a multipart body in order, in bounded memory. A body that ends early is a {@link Failure}. */
final class PartReader {
    private static final byte[] END_OF_HEADERS = "\r\n\r\n".getBytes(US_ASCII);

    private final InputStream body;
    private final byte[] delimiter;
    private final byte[] buffer = new byte[64 * 1024];
    private int start;
    private int end;

    PartReader(InputStream body, String boundary) {
        this.body = body;
        this.delimiter = ("\r\n--" + boundary).getBytes(US_ASCII);
    }

    /** The headers of the next part. The content of the one before must have been copied. */
    Map<String, String> nextHeaders() {
        ByteArrayOutputStream head = new ByteArrayOutputStream();
        try {
            copyUntil(END_OF_HEADERS, head);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        // The first line is the boundary, or what is left of it.
        head.toString(US_ASCII)
                .lines()
                .skip(1)
                .map(line -> line.split(": ", 2))
                .forEach(field -> headers.put(field[0], field[field.length - 1]));
        return headers;
    }

    /** Copies the part whose headers were read last. An {@link IOException} is the target's. */
    void copyContent(OutputStream target) throws IOException {
        copyUntil(delimiter, target);
    }

    private void copyUntil(byte[] mark, OutputStream target) throws IOException {
        while (true) {
            int at = start;
            for (; at + mark.length <= end; at++) {
                if (buffer[at] == mark[0] && Arrays.equals(buffer, at, at + mark.length, mark, 0, mark.length)) {
                    target.write(buffer, start, at - start);
                    start = at + mark.length;
                    return;
                }
            }
            // The bytes from here on may be the beginning of the mark.
            target.write(buffer, start, at - start);
            start = at;
            receive();
        }
    }

    private void receive() {
        System.arraycopy(buffer, start, buffer, 0, end - start);
        end -= start;
        start = 0;
        int count;
        try {
            count = body.read(buffer, end, buffer.length - end);
        } catch (IOException e) {
            count = -1;
        }
        if (count < 0) {
            throw new Failure("the server's answer broke off. Its log may say why.");
        }
        end += count;
    }
}
