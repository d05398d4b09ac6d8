package io.tilefuse.formats.jpeg2000;

/** Reads the bits of a packet's header, or of a pass that is not arithmetically coded. A byte after 255 has only seven. */
final class StuffedBits {
    private final byte[] bytes;
    private final int end;
    private final boolean padded;
    private int position;
    private int current;
    private int left;

    /** @param padded whether ones follow the end. Otherwise reading on is an error */
    StuffedBits(byte[] bytes, int start, int end, boolean padded) {
        this.bytes = bytes;
        this.position = start;
        this.end = end;
        this.padded = padded;
    }

    int bit() {
        if (left == 0) {
            nextByte();
        }
        return (current >> --left) & 1;
    }

    int bits(int count) {
        int number = 0;
        for (int n = 0; n < count; n++) {
            number = (number << 1) | bit();
        }
        return number;
    }

    /** The place of the first byte after a header, which never ends in 255. */
    int finish() {
        if (current == 0xff) {
            nextByte();
        }
        return position;
    }

    private void nextByte() {
        if (position >= end && !padded) {
            throw Jpeg2000Errors.damaged("the packets of a tile end early");
        }
        left = current == 0xff ? 7 : 8;
        current = position < end ? bytes[position++] & 0xff : 0xff;
    }
}
