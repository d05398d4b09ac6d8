package io.tilefuse.storage.tiles;

import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Shuffle;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/** Fills channels from the blocks that a {@link BlockWriter} made. Damage is an {@link IOException}. */
final class BlockReader {
    private final InputStream in;
    private final BlockFrame.Buffers buffers = BlockFrame.buffers();

    BlockReader(InputStream in) {
        this.in = in;
    }

    void read(Channel channel) throws IOException {
        int step = BlockFrame.VALUE_BYTES / channel.type().bytes();
        for (int from = 0; from < channel.length(); from += step) {
            decode(channel, from, Math.min(step, channel.length() - from));
        }
    }

    /** Passes over the blocks that would fill the channel. */
    void skip(Channel channel) throws IOException {
        int step = BlockFrame.VALUE_BYTES / channel.type().bytes();
        for (int from = 0; from < channel.length(); from += step) {
            in.skipNBytes(readFrame(buffers.packed));
        }
    }

    private void decode(Channel channel, int from, int count) throws IOException {
        int width = channel.type().bytes();
        byte[] block = buffers.packed;
        int length = fetch(block);
        BlockCodec codec = BlockCodec.withId(block[BlockFrame.CODEC_AT]);
        switch (codec) {
            case RAW -> {
                requireLength(length, count * width);
                channel.readFrom(BlockFrame.view(block, BlockFrame.PAYLOAD_AT), from, count);
            }
            case CONSTANT -> {
                requireLength(length, width);
                channel.readFrom(BlockFrame.view(block, BlockFrame.PAYLOAD_AT), from, 1);
                channel.repeat(from, count);
            }
            case LZ4, ZSTD -> {
                requireLength(codec.decompress(block, BlockFrame.PAYLOAD_AT, length, buffers.shuffled), count * width);
                Shuffle.join(buffers.shuffled, count, channel, from);
            }
        }
    }

    /** Reads and checks the next block, and returns the length of its payload. */
    private int fetch(byte[] block) throws IOException {
        int length = readFrame(block);
        readFully(block, BlockFrame.PAYLOAD_AT, length);
        if (BlockFrame.view(block, 0).getInt() != BlockFrame.checksum(block, length)) {
            throw new IOException("its checksum does not match");
        }
        return length;
    }

    private int readFrame(byte[] block) throws IOException {
        readFully(block, 0, BlockFrame.PAYLOAD_AT);
        int length = BlockFrame.view(block, BlockFrame.LENGTH_AT).getInt();
        if (length < 0 || length > BlockFrame.VALUE_BYTES) {
            throw new IOException("a block claims to have " + length + " bytes");
        }
        return length;
    }

    private void readFully(byte[] target, int from, int length) throws IOException {
        if (in.readNBytes(target, from, length) < length) {
            throw new EOFException("it ends too soon");
        }
    }

    private static void requireLength(int found, int expected) throws IOException {
        if (found != expected) {
            throw new IOException("a block has " + found + " bytes where " + expected + " belong");
        }
    }
}
