package io.tilefuse.formats.compression;

/**
 * Blosc's own compressor. The top three bits of a control byte are 0 for a run of literal bytes, and otherwise the
 * length of a copy of earlier output. A length or a distance that is all ones goes on in further bytes.
 */
final class BloscLz {
    private static final int LONG_COPY = 7;
    private static final int FAR = (1 << 13) - 1;

    private final byte[] packed;
    private int at;

    private BloscLz(byte[] packed) {
        this.packed = packed;
    }

    static byte[] decode(byte[] packed, int size) {
        Blosc.require(size / 255 <= packed.length);
        return new BloscLz(packed).unpack(new byte[size]);
    }

    private byte[] unpack(byte[] plain) {
        int done = 0;
        while (at < packed.length) {
            // The first control byte's top bits give the version.
            int control = at == 0 ? next() & 0x1f : next();
            if (control < 0x20) {
                int count = control + 1;
                Blosc.require(count <= packed.length - at && count <= plain.length - done);
                System.arraycopy(packed, at, plain, done, count);
                at += count;
                done += count;
            } else {
                long count = copyLength(control >> 5);
                int distance = ((control & 0x1f) << 8) + next();
                distance += 1 + (distance == FAR ? (next() << 8) + next() : 0);
                Blosc.require(distance <= done && count <= plain.length - done);
                for (int end = done + (int) count; done < end; done++) {
                    plain[done] = plain[done - distance];
                }
            }
        }
        Blosc.require(done == plain.length);
        return plain;
    }

    private long copyLength(int code) {
        long length = code + 2L;
        for (int more = 255; code == LONG_COPY && more == 255; length += more) {
            more = next();
        }
        return length;
    }

    private int next() {
        Blosc.require(at < packed.length);
        return packed[at++] & 0xff;
    }
}
