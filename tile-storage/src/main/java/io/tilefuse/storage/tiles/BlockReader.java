package io.tilefuse.storage.tiles;

import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Shuffle;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** Fills channels from the blocks that a {@link BlockWriter} made. Damage is an {@link IOException}. */
final class BlockReader {
    private final InputStream in;
    private final BlockFrame.Buffers buffers = BlockFrame.buffers();

    BlockReader(InputStream in) {
        this.in = in;
    }

    void read(Channel channel) throws IOException {
        int width = channel.type().bytes();
        int step = BlockFrame.VALUE_BYTES / width;
        for (int from = 0; from < channel.length(); from += step) {
            int count = Math.min(step, channel.length() - from);
            channel.readFrom(decode(count * width, width), from, count);
        }
    }

    private ByteBuffer decode(int bytes, int width) throws IOException {
        byte[] block = buffers.packed;
        int length = fetch(block);
        BlockCodec codec = BlockCodec.withId(block[BlockFrame.CODEC_AT]);
        return switch (codec) {
            case RAW -> {
                requireLength(length, bytes);
                yield BlockFrame.view(block, BlockFrame.PAYLOAD_AT);
            }
            case CONSTANT -> {
                requireLength(length, width);
                System.arraycopy(block, BlockFrame.PAYLOAD_AT, buffers.plain, 0, width);
                for (int done = width; done < bytes; done *= 2) {
                    System.arraycopy(buffers.plain, 0, buffers.plain, done, Math.min(done, bytes - done));
                }
                yield BlockFrame.view(buffers.plain, 0);
            }
            case LZ4, ZSTD -> {
                requireLength(codec.decompress(block, BlockFrame.PAYLOAD_AT, length, buffers.shuffled), bytes);
                yield BlockFrame.view(Shuffle.join(buffers.shuffled, bytes, width, buffers.plain), 0);
            }
        };
    }

    /** Reads and checks the next block, and returns the length of its payload. */
    private int fetch(byte[] block) throws IOException {
        readFully(block, 0, BlockFrame.PAYLOAD_AT);
        ByteBuffer frame = BlockFrame.view(block, 0);
        int length = frame.getInt(BlockFrame.LENGTH_AT);
        if (length < 0 || length > BlockFrame.VALUE_BYTES) {
            throw new IOException("a block claims to have " + length + " bytes");
        }
        readFully(block, BlockFrame.PAYLOAD_AT, length);
        if (frame.getInt(0) != BlockFrame.checksum(block, length)) {
            throw new IOException("its checksum does not match");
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
