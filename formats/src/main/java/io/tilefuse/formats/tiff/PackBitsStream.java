package io.tilefuse.formats.tiff;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Expands PackBits: a signed byte n is followed by n + 1 bytes to copy, or if negative by one to repeat 1 - n times. */
final class PackBitsStream extends PhraseStream {
    private final DataInputStream in;

    PackBitsStream(InputStream in) {
        super(128);
        this.in = new DataInputStream(in);
    }

    @Override
    int nextPhrase(byte[] into) throws IOException {
        byte control = in.readByte();
        if (control == Byte.MIN_VALUE) {
            return 0;
        }
        int length = Math.abs(control) + 1;
        if (control >= 0) {
            in.readFully(into, 0, length);
        } else {
            Arrays.fill(into, 0, length, in.readByte());
        }
        return length;
    }
}
