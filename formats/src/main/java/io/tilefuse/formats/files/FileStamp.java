package io.tilefuse.formats.files;

import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * Tells the versions of a file apart. Every machine that sees the file gives it the same stamp.
 *
 * @param text differs if the file does
 * @param conclusive whether an equal text proves that the cells are the same. It does not where the chunks of a Zarr
 *     store are too many or too far away to look at, or where a server gives its files no version
 */
public record FileStamp(String text, boolean conclusive) implements Serializable {
    /** One stamp for several, in their order. */
    static FileStamp ofAll(List<FileStamp> stamps) {
        return new FileStamp(
                digest(stamps.stream().map(FileStamp::text).collect(Collectors.joining("\n"))),
                stamps.stream().allMatch(FileStamp::conclusive));
    }

    static String digest(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8)).toString();
    }

    FileStamp labelled(String name) {
        return new FileStamp(name + "=" + text, conclusive);
    }

    /** A text under which results may be kept. If the stamp proves nothing, each call gives a new one. */
    public String cacheKey() {
        return conclusive ? text : UUID.randomUUID().toString();
    }
}
