package io.tilefuse.storage.tiles;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32C;

/**
 * The frame around a run of one channel's values, all little-endian.
 *
 * <pre>
 *   int    CRC-32C of all that follows
 *   byte   codec id
 *   int    length of the payload
 *   ...    payload
 * </pre>
 *
 * A block is small enough to stay in the processor's cache from the checksum to the last copy, and is checked before
 * any decompressor sees it.
 */
final class BlockFrame {
    /** The size of the values in every block but a channel's last. */
    static final int VALUE_BYTES = 128 << 10;

    static final int CODEC_AT = 4;
    static final int LENGTH_AT = 5;
    static final int PAYLOAD_AT = 9;

    /** Working space, with room for what a compressor makes of incompressible values. */
    private static final int BUFFER_BYTES = VALUE_BYTES + VALUE_BYTES / 64;

    /** A thread's working space. */
    static final class Buffers {
        final byte[] plain = new byte[BUFFER_BYTES];
        final byte[] shuffled = new byte[BUFFER_BYTES];
        final byte[] packed = new byte[BUFFER_BYTES];
    }

    private static final ThreadLocal<Buffers> BUFFERS = ThreadLocal.withInitial(Buffers::new);

    private BlockFrame() {}

    static Buffers buffers() {
        return BUFFERS.get();
    }

    static ByteBuffer view(byte[] bytes, int from) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).position(from);
    }

    static byte[] frame(BlockCodec codec, byte[] payload, int length) {
        byte[] block = new byte[PAYLOAD_AT + length];
        view(block, CODEC_AT).put(codec.id()).putInt(length).put(payload, 0, length);
        view(block, 0).putInt(checksum(block, length));
        return block;
    }

    static int checksum(byte[] block, int payloadLength) {
        CRC32C crc = new CRC32C();
        crc.update(block, CODEC_AT, PAYLOAD_AT - CODEC_AT + payloadLength);
        return (int) crc.getValue();
    }
}
