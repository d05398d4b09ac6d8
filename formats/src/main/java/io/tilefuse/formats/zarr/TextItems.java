package io.tilefuse.formats.zarr;

import io.tilefuse.formats.compression.Unpacking;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** How the texts of one chunk are laid out. */
interface TextItems {
    /** The number of texts, and then each with its length, in UTF-8. */
    TextItems COUNTED = (chunk, count) -> {
        if (Unpacking.integerAt(chunk, 0) != count) {
            throw Unpacking.damaged("it does not hold " + count + " texts");
        }
        List<String> texts = new ArrayList<>();
        for (int at = Integer.BYTES; texts.size() < count; ) {
            int length = Unpacking.integerAt(chunk, at);
            at += Integer.BYTES;
            if (length < 0 || length > chunk.length - at) {
                throw Unpacking.damaged("it ends inside a text");
            }
            texts.add(new String(chunk, at, length, StandardCharsets.UTF_8));
            at += length;
        }
        return texts;
    };

    List<String> read(byte[] chunk, int count);

    /** Texts padded with zeros to one length, in UTF-32 if they are wide and else in UTF-8. */
    static TextItems fixed(int itemBytes, boolean wide, boolean bigEndian) {
        Charset charset = wide ? Charset.forName(bigEndian ? "UTF-32BE" : "UTF-32LE") : StandardCharsets.UTF_8;
        return (chunk, count) -> {
            if (chunk.length != (long) count * itemBytes) {
                throw Unpacking.damaged("it does not hold " + count + " texts");
            }
            return IntStream.range(0, count)
                    .mapToObj(n -> new String(chunk, n * itemBytes, itemBytes, charset).split("\0", 2)[0])
                    .toList();
        };
    }
}
