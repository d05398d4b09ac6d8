package io.tilefuse.formats.png;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32;

/** Frames data as PNG chunks. */
final class ChunkWriter {
    private final OutputStream out;

    /** Starts a file. */
    ChunkWriter(OutputStream out) throws IOException {
        this.out = out;
        out.write(ByteBuffer.allocate(8).putLong(PngHeader.SIGNATURE).array());
    }

    void write(String type, byte[] data) throws IOException {
        write(type, data, data.length);
    }

    void write(String type, byte[] data, int length) throws IOException {
        byte[] name = type.getBytes(StandardCharsets.US_ASCII);
        CRC32 checksum = new CRC32();
        checksum.update(name);
        checksum.update(data, 0, length);
        out.write(ByteBuffer.allocate(8).putInt(length).put(name).array());
        out.write(data, 0, length);
        out.write(ByteBuffer.allocate(4).putInt((int) checksum.getValue()).array());
    }
}
