package io.tilefuse.formats.grib.packing;

import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.compression.AdaptiveRice;
import io.tilefuse.formats.compression.BitReader;
import io.tilefuse.formats.grib.section.GribErrors;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.tile.Channel;

/** Codes under {@link AdaptiveRice}, as ECMWF and DWD publish them: template 5.42. */
record CcsdsPacking(LinearScale scale, int bits, int flags, int blockLength, int intervalBlocks)
        implements ValuePacking {
    // The flags are libaec's. The two others say how it lays out the samples in memory, and do not touch the stream.
    static final int SIGNED = 1;
    private static final int DIFFERENCES = 8;
    private static final int RESTRICTED = 16;
    private static final int PADDED_INTERVALS = 32;

    private static final int MOST_INTERVAL_BLOCKS = 4096;

    @Override
    public Channel unpack(Bytes data, int count) {
        if (blockLength < 2 || blockLength % 2 != 0 || intervalBlocks < 1 || intervalBlocks > MOST_INTERVAL_BLOCKS) {
            throw GribErrors.damaged("the blocks of a CCSDS field are impossible");
        }
        return DataSections.read(data, bytes -> {
            BitReader input = new BitReader(bytes, 0, (int) data.size());
            AdaptiveRice coder =
                    new AdaptiveRice(input, bits, blockLength, (flags & DIFFERENCES) != 0, (flags & RESTRICTED) != 0);
            float[] values = new float[count];
            int[] interval = new int[blockLength * intervalBlocks];
            for (int done = 0; done < count; done += interval.length) {
                StopSignal.check();
                int length = Math.min(interval.length, count - done);
                coder.readInterval(interval, length);
                scale.apply(interval, length, values, done);
                if ((flags & PADDED_INTERVALS) != 0) {
                    input.skipToByte();
                }
            }
            return new Channel(Atom.FLOAT, values, null);
        });
    }
}
