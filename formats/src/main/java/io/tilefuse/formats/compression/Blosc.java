package io.tilefuse.formats.compression;

import io.tilefuse.api.ErrorCode;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Unpacks a frame of Blosc 1: a header of 16 bytes, the position of each block, and the blocks. A block is shuffled, and
 * then packed as one stream or as one for each byte of an item. A stream that packing did not shorten is kept as it is.
 */
public final class Blosc {
    private static final int HEADER_BYTES = 16;
    private static final int BYTE_SHUFFLE = 0x01;
    private static final int COPIED = 0x02;
    private static final int BIT_SHUFFLE = 0x04;
    private static final int UNSPLIT = 0x10;
    private static final int MOST_STREAMS = 16;
    private static final int LEAST_STREAM_BYTES = 128;

    private final byte[] frame;
    private final int flags;
    private final int itemBytes;
    private final int size;
    private final int blockBytes;

    private Blosc(byte[] frame) {
        if (Unpacking.integerAt(frame, 12) != frame.length) {
            throw Unpacking.damaged("its Blosc header gives another length");
        }
        this.frame = frame;
        this.flags = frame[2] & 0xff;
        this.itemBytes = frame[3] & 0xff;
        this.size = Unpacking.integerAt(frame, 4);
        this.blockBytes = Unpacking.integerAt(frame, 8);
        if (frame[0] > 2) {
            throw ErrorCode.NOT_SUPPORTED.error("version %d of Blosc's frames cannot be read", frame[0]);
        }
        require(size >= 0 && itemBytes > 0 && blockBytes > 0);
    }

    /** It is an error if the result would be longer than it can be. */
    public static byte[] decode(byte[] frame, int mostBytes) {
        Blosc blosc = new Blosc(frame);
        if (blosc.size > mostBytes) {
            throw Unpacking.tooLong(mostBytes);
        }
        return blosc.unpack();
    }

    private byte[] unpack() {
        if ((flags & COPIED) != 0) {
            require(size == frame.length - HEADER_BYTES);
            return Arrays.copyOfRange(frame, HEADER_BYTES, frame.length);
        }
        // The blocks are joined last, so that memory is taken only for bytes that have proved to be there.
        List<byte[]> blocks = new ArrayList<>();
        for (long start = 0; start < size; start += blockBytes) {
            blocks.add(block(Unpacking.integerAt(frame, HEADER_BYTES + Integer.BYTES * blocks.size()), (int)
                    Math.min(blockBytes, size - start)));
        }
        return join(blocks, size);
    }

    private byte[] block(int position, int length) {
        boolean split = (flags & UNSPLIT) == 0
                && length == blockBytes
                && itemBytes <= MOST_STREAMS
                && length / itemBytes >= LEAST_STREAM_BYTES;
        int count = split ? itemBytes : 1;
        require(length % count == 0);
        List<byte[]> streams = new ArrayList<>();
        for (int at = position; streams.size() < count; ) {
            int packed = Unpacking.integerAt(frame, at);
            at += Integer.BYTES;
            require(packed >= 0 && packed <= frame.length - at);
            streams.add(stream(Arrays.copyOfRange(frame, at, at + packed), length / count));
            at += packed;
        }
        byte[] block = join(streams, length);
        if ((flags & BYTE_SHUFFLE) != 0 && itemBytes > 1) {
            return Shuffles.ofBytes(block, itemBytes);
        }
        return (flags & BIT_SHUFFLE) != 0 ? Shuffles.ofBits(block, itemBytes) : block;
    }

    private byte[] stream(byte[] packed, int length) {
        if (packed.length == length) {
            return packed;
        }
        byte[] plain = switch (flags >> 5) {
            case 0 -> BloscLz.decode(packed, length);
            case 1 -> Unpacking.lz4Block(packed, 0, length);
            case 3 -> Unpacking.zlib(packed, length);
            case 4 -> Unpacking.zstd(packed, length);
            default ->
                throw ErrorCode.NOT_SUPPORTED
                        .error(
                                "Blosc's compressor %s cannot be read",
                                flags >> 5 == 2 ? "snappy" : "number " + (flags >> 5))
                        .advise("Write the array again with lz4, zstd, zlib or blosclz.");
        };
        require(plain.length == length);
        return plain;
    }

    private static byte[] join(List<byte[]> parts, int length) {
        if (parts.size() == 1) {
            return parts.get(0);
        }
        ByteBuffer whole = ByteBuffer.allocate(length);
        parts.forEach(whole::put);
        return whole.array();
    }

    static void require(boolean sound) {
        if (!sound) {
            throw Unpacking.damaged("its Blosc frame is malformed");
        }
    }
}
