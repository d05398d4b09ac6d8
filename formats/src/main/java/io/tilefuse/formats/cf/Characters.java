package io.tilefuse.formats.cf;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.array.Tiles;
import io.tilefuse.model.axes.Attribute;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Texts that a container keeps as arrays of UTF-8 bytes, padded with zeros. */
public final class Characters {
    /** The attribute by which Python's libraries know characters for texts. Those that have it are padded with zeros alone. */
    public static final String ENCODING = "_Encoding";

    private static final int MOST_BYTES = 32 << 20;
    private static final int MOST_TEXTS = 1 << 20;

    private Characters() {}

    /** Those of the texts in an array of characters. Its last axis runs along a text, unless it labels that axis. */
    public static List<String> dimensions(String variable, List<String> all) {
        return all.isEmpty() || all.equals(List.of(variable)) ? all : all.subList(0, all.size() - 1);
    }

    /** The text from the buffer's position to the first zero. */
    public static String text(ByteBuffer bytes) {
        int end = bytes.position();
        while (end < bytes.limit() && bytes.get(end) != 0) {
            end++;
        }
        return StandardCharsets.UTF_8.decode(bytes.duplicate().limit(end)).toString();
    }

    /** The bytes of the longest text, unless rows of that width would be too many to read back. */
    static OptionalInt widthOf(List<String> texts) {
        int width = texts.stream()
                .mapToInt(text -> text.getBytes(StandardCharsets.UTF_8).length)
                .reduce(1, Math::max);
        return (long) width * texts.size() <= MOST_BYTES ? OptionalInt.of(width) : OptionalInt.empty();
    }

    /** Without an {@link #ENCODING}, blanks at their ends are dropped too, for Fortran pads with those. */
    public static List<String> rows(TiledArray characters, long length, Map<String, Attribute> attributes) {
        ByteBuffer all = bytes(characters, length);
        return IntStream.range(0, (int) (all.limit() / length))
                .mapToObj(row -> text(all.slice((int) (row * length), (int) length)))
                .map(text -> attributes.containsKey(ENCODING) ? text : text.stripTrailing())
                .toList();
    }

    /** All the bytes of texts that take this many each. */
    public static ByteBuffer bytes(TiledArray characters, long length) {
        long cells = characters.domain().cells();
        if (cells > MOST_BYTES || cells / length > MOST_TEXTS) {
            throw ErrorCode.LIMIT_EXCEEDED.error(
                    "a variable may hold %d texts, of %d MB in all", MOST_TEXTS, MOST_BYTES >> 20);
        }
        return ByteBuffer.wrap((byte[])
                Tiles.gather(characters, characters.domain()).channel(0).values());
    }
}
