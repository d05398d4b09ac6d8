package io.tilefuse.storage.tiles;

import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Layout;
import io.tilefuse.model.tile.Shuffle;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Turns channels into blocks, choosing a codec for each block. */
final class BlockWriter {
    /** Compressing less saves too little to pay for the call. */
    private static final int LEAST_COMPRESSED_BYTES = 512;

    private static final int SAMPLE_RUNS = 4;
    private static final int SAMPLE_RUN_BYTES = 2048;
    private static final int SAMPLE_BYTES = SAMPLE_RUNS * SAMPLE_RUN_BYTES;

    /** A raw block reads back faster, so one is compressed unasked only for a clear gain. */
    private static final double DEFAULT_WORST_RATIO = 0.6;

    private static final double ASKED_WORST_RATIO = 0.95;

    private final BlockCodec codec;
    private final double worstRatio;
    private final BlockFrame.Buffers buffers = BlockFrame.buffers();
    private final List<InputStream> parts = new ArrayList<>();
    private long length;

    BlockWriter(byte version, Layout.Compression compression) {
        codec = switch (compression) {
            case NONE -> BlockCodec.RAW;
            case DEFAULT, LZ4 -> BlockCodec.LZ4;
            case ZSTD -> BlockCodec.ZSTD;
        };
        worstRatio = compression == Layout.Compression.DEFAULT ? DEFAULT_WORST_RATIO : ASKED_WORST_RATIO;
        append(new byte[] {version});
    }

    /** Adds the channel's values. */
    void write(Channel channel) {
        int width = channel.type().bytes();
        int step = BlockFrame.VALUE_BYTES / width;
        for (int from = 0; from < channel.length(); from += step) {
            int count = Math.min(step, channel.length() - from);
            channel.writeTo(BlockFrame.view(buffers.plain, 0), from, count);
            append(encode(buffers.plain, count * width, width));
        }
    }

    private byte[] encode(byte[] plain, int bytes, int width) {
        if (Arrays.equals(plain, 0, bytes - width, plain, width, bytes)) {
            return BlockFrame.frame(BlockCodec.CONSTANT, plain, width);
        }
        if (codec != BlockCodec.RAW && bytes >= LEAST_COMPRESSED_BYTES && isPromising(plain, bytes, width)) {
            int packed = compress(plain, bytes, width);
            if (packed <= worstRatio * bytes) {
                return BlockFrame.frame(codec, buffers.packed, packed);
            }
        }
        return BlockFrame.frame(BlockCodec.RAW, plain, bytes);
    }

    /** Tries a few runs from across the block first, so that noise costs next to nothing. */
    private boolean isPromising(byte[] plain, int bytes, int width) {
        if (bytes < 2 * SAMPLE_BYTES) {
            return true;
        }
        byte[] sample = new byte[SAMPLE_BYTES];
        int spacing = (bytes - SAMPLE_RUN_BYTES) / (SAMPLE_RUNS - 1) / width * width;
        for (int run = 0; run < SAMPLE_RUNS; run++) {
            System.arraycopy(plain, run * spacing, sample, run * SAMPLE_RUN_BYTES, SAMPLE_RUN_BYTES);
        }
        return compress(sample, SAMPLE_BYTES, width) <= worstRatio * SAMPLE_BYTES;
    }

    private int compress(byte[] plain, int bytes, int width) {
        return codec.compress(Shuffle.split(plain, bytes, width, buffers.shuffled), bytes, buffers.packed);
    }

    private void append(byte[] part) {
        parts.add(new ByteArrayInputStream(part));
        length += part.length;
    }

    long length() {
        return length;
    }

    /** All that was written, to be read once. */
    InputStream stream() {
        return new SequenceInputStream(Collections.enumeration(parts));
    }
}
