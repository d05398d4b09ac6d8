package io.tilefuse.formats.jpeg;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.formats.io.Bytes;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/**
 * The segments of a JPEG stream before its first scan.
 *
 * @param luminance whether the stream says or implies that its three bands are YCbCr
 * @param tables the segments that the codec needs. Colour profiles and thumbnails are left out, so that they can
 *     neither change the samples nor fail
 * @param length the bytes from the start of the stream to the marker of the scan
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record JpegHeader(int width, int height, int bands, boolean luminance, byte[] tables, long length) {
    static final int BASELINE_FRAME = 0xffc0;
    static final int START_OF_SCAN = 0xffda;

    private static final int START_OF_IMAGE = 0xffd8;
    private static final int PROGRESSIVE_FRAME = 0xffc2;
    private static final int HUFFMAN_TABLES = 0xffc4;
    private static final int LAST_FRAME = 0xffcf;
    private static final int JFIF = 0xffe0;
    private static final int ADOBE = 0xffee;
    private static final int MOST_TABLE_BYTES = 1 << 20;

    public static JpegHeader read(Bytes file) throws IOException {
        try {
            return read(new DataInputStream(new BufferedInputStream(file.open())));
        } catch (EOFException e) {
            throw damaged("it is cut off");
        }
    }

    private static JpegHeader read(DataInputStream in) throws IOException {
        if (in.readUnsignedShort() != START_OF_IMAGE) {
            throw ErrorCode.CONVERSION_FAILED.error("the data do not start as a JPEG does");
        }
        ByteArrayOutputStream tables = new ByteArrayOutputStream();
        DataOutputStream kept = new DataOutputStream(tables);
        kept.writeShort(START_OF_IMAGE);
        byte[] frame = {};
        Optional<Boolean> luminance = Optional.empty();
        long position = 2;
        for (int marker = in.readUnsignedShort(); marker != START_OF_SCAN; ) {
            if (marker == 0xffff) {
                // Any marker may be padded with such bytes.
                marker = 0xff00 | in.readUnsignedByte();
                position++;
                continue;
            }
            int length = in.readUnsignedShort();
            if (marker < BASELINE_FRAME || length < 2 || tables.size() > MOST_TABLE_BYTES) {
                throw damaged("its segments do not follow each other");
            }
            byte[] data = new byte[length - 2];
            in.readFully(data);
            if (marker <= PROGRESSIVE_FRAME) {
                frame = data;
            } else if (marker <= LAST_FRAME && marker != HUFFMAN_TABLES) {
                throw notSupported("lossless, hierarchical or arithmetic coding");
            } else if (marker == JFIF && startsWith(data, "JFIF")) {
                luminance = Optional.of(true);
            } else if (marker == ADOBE && startsWith(data, "Adobe") && data.length >= 12 && luminance.isEmpty()) {
                luminance = Optional.of(data[11] != 0);
            }
            if (marker < JFIF) {
                kept.writeShort(marker);
                kept.writeShort(length);
                kept.write(data);
            }
            position += 2 + length;
            marker = in.readUnsignedShort();
        }
        return of(ByteBuffer.wrap(frame), luminance, tables.toByteArray(), position);
    }

    /** A frame holds the precision, the height, the width, the number of bands, and three bytes for each band. */
    private static JpegHeader of(ByteBuffer frame, Optional<Boolean> luminance, byte[] tables, long length) {
        int bands = frame.limit() / 3 - 2;
        if (bands < 1 || frame.get(5) != bands || frame.getChar(1) == 0 || frame.getChar(3) == 0) {
            throw damaged("it does not give its size");
        }
        if (frame.get(0) != 8) {
            throw notSupported("samples of " + frame.get(0) + " bits");
        }
        boolean namedRgb = bands == 3 && frame.get(6) == 'R' && frame.get(9) == 'G' && frame.get(12) == 'B';
        return new JpegHeader(
                frame.getChar(3), frame.getChar(1), bands, bands == 3 && luminance.orElse(!namedRgb), tables, length);
    }

    private static boolean startsWith(byte[] data, String word) {
        return new String(data, StandardCharsets.ISO_8859_1).startsWith(word);
    }

    static RasqlException damaged(String cause) {
        return ErrorCode.CONVERSION_FAILED.error("the JPEG is damaged: %s", cause);
    }

    static RasqlException notSupported(String feature) {
        return ErrorCode.NOT_SUPPORTED
                .error("a JPEG with %s is not supported", feature)
                .advise("Convert it first, for instance with gdal_translate -of GTiff.");
    }
}
