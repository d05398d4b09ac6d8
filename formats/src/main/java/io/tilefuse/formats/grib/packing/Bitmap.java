package io.tilefuse.formats.grib.packing;

import io.tilefuse.formats.grib.section.GribErrors;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.model.tile.Channel;
import java.nio.ByteBuffer;

/** A bit for each point of a grid, which is set if the field has a value there. */
public final class Bitmap {
    private final byte[] present;
    private final int count;

    public Bitmap(Bytes bits, int points) {
        if (bits.size() * Byte.SIZE < points) {
            throw GribErrors.damaged("a bitmap is too short for its grid");
        }
        byte[] packed = new byte[(points + 7) / Byte.SIZE];
        bits.read(0, ByteBuffer.wrap(packed));
        present = new byte[points];
        int set = 0;
        for (int n = 0; n < points; n++) {
            present[n] = (byte) ((packed[n >> 3] >> (~n & 7)) & 1);
            set += present[n];
        }
        count = set;
    }

    /** How many points have a value. */
    public int count() {
        return count;
    }

    /** Puts the values at their points. It uses this bitmap up. */
    public Channel spread(Channel values) {
        if (count == present.length) {
            return values;
        }
        Channel all = Channel.allocate(values.type(), present.length);
        byte[] ownHoles = values.present();
        for (int point = 0, taken = 0; taken < count; ) {
            while (present[point] == 0) {
                point++;
            }
            int start = point;
            while (point < present.length && present[point] != 0) {
                point++;
            }
            System.arraycopy(values.values(), taken, all.values(), start, point - start);
            if (ownHoles != null) {
                System.arraycopy(ownHoles, taken, present, start, point - start);
            }
            taken += point - start;
        }
        return new Channel(all.type(), all.values(), present);
    }
}
