package io.tilefuse.cli.output;

import java.io.IOException;
import java.io.OutputStream;

/** Spells each byte as C's {@code "%2x "} does. */
final class HexOutput extends OutputStream {
    private final OutputStream target;
    private final byte[] spelling = {' ', ' ', ' '};

    HexOutput(OutputStream target) {
        this.target = target;
    }

    @Override
    public void write(int value) throws IOException {
        int high = (value >> 4) & 0xf;
        spelling[0] = (byte) (high == 0 ? ' ' : Character.forDigit(high, 16));
        spelling[1] = (byte) Character.forDigit(value & 0xf, 16);
        target.write(spelling);
    }
}
