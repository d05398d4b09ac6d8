package io.tilefuse.formats.jpeg2000;

import io.tilefuse.formats.io.Bytes;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A part of a JP2 file: a length, a type of four letters, and content that may be more boxes. */
record Jp2Box(String type, Bytes content) {
    private static final int MOST_BOXES = 4096;
    private static final int MOST_READ_BYTES = 16 << 20;

    /** The boxes that fill some bytes. Too few for another one are padding. */
    static List<Jp2Box> in(Bytes bytes) {
        List<Jp2Box> boxes = new ArrayList<>();
        for (long at = 0; at + Long.BYTES <= bytes.size(); ) {
            ByteBuffer head = Jpeg2000Errors.read(bytes, at, Long.BYTES);
            long stated = Integer.toUnsignedLong(head.getInt());
            int headBytes = stated == 1 ? 2 * Long.BYTES : Long.BYTES;
            long length = stated == 1
                    ? Jpeg2000Errors.read(bytes, at + Long.BYTES, Long.BYTES).getLong()
                    : stated == 0 ? bytes.size() - at : stated;
            if (length < headBytes || length > bytes.size() - at || boxes.size() == MOST_BOXES) {
                throw Jpeg2000Errors.damaged("a box does not fit in the file");
            }
            boxes.add(new Jp2Box(
                    StandardCharsets.ISO_8859_1.decode(head).toString(),
                    bytes.slice(at + headBytes, length - headBytes)));
            at += length;
        }
        return boxes;
    }

    static Stream<Jp2Box> ofType(String type, List<Jp2Box> boxes) {
        return boxes.stream().filter(box -> box.type.equals(type));
    }

    /** All of a small box, which must have at least so many bytes. */
    ByteBuffer read(long least) {
        if (content.size() > MOST_READ_BYTES) {
            throw Jpeg2000Errors.unsupported("a description of more than " + (MOST_READ_BYTES >> 20) + " MB");
        }
        return Jpeg2000Errors.read(content, 0, Math.max(least, content.size()));
    }
}
