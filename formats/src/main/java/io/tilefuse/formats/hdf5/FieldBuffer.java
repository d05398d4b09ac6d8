package io.tilefuse.formats.hdf5;

import io.jhdf.checksum.ChecksumUtils;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Little-endian fields that are appended one by one. */
final class FieldBuffer {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    /** The low bytes of a number. */
    FieldBuffer number(long value, int width) {
        for (int n = 0; n < width; n++) {
            bytes.write((int) (value >> (Byte.SIZE * n)));
        }
        return this;
    }

    FieldBuffer octets(int... values) {
        Arrays.stream(values).forEach(bytes::write);
        return this;
    }

    /** An address or a length. */
    FieldBuffer wide(long value) {
        return number(value, Long.BYTES);
    }

    FieldBuffer add(byte[] others) {
        bytes.writeBytes(others);
        return this;
    }

    FieldBuffer add(FieldBuffer others) {
        return add(others.toArray());
    }

    FieldBuffer text(String text) {
        return add(text.getBytes(StandardCharsets.UTF_8));
    }

    FieldBuffer checksum() {
        return number(ChecksumUtils.checksum(toArray()), Integer.BYTES);
    }

    int size() {
        return bytes.size();
    }

    byte[] toArray() {
        return bytes.toByteArray();
    }
}
