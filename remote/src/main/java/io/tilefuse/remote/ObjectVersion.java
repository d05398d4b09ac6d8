package io.tilefuse.remote;

import java.util.Map;

/**
 * What a server tells of the version of a file. A text that it does not give is empty.
 *
 * @param tag its ETag, without the quotes. A weak one starts with {@code W/}
 * @param modified its Last-Modified
 * @param conclusive whether the next version is sure to have another {@link #text}
 */
public record ObjectVersion(long size, String tag, String modified, boolean conclusive) {
    /** Dates count whole seconds, and many servers make their tags of dates. */
    private static final long SETTLED_MILLIS = 1000;

    static ObjectVersion listed(long size, String tag) {
        return new ObjectVersion(size, tag.replace("\"", ""), "", !tag.isEmpty());
    }

    public static ObjectVersion of(HttpReply reply, long size) {
        String tag = reply.header("ETag").replace("\"", "");
        boolean conclusive = reply.modified() == 0 ? isStrong(tag) : reply.date() - reply.modified() > SETTLED_MILLIS;
        return new ObjectVersion(size, tag, reply.header("Last-Modified"), conclusive);
    }

    private static boolean isStrong(String tag) {
        return !tag.isEmpty() && !tag.startsWith("W/");
    }

    /** The copies of a file on several servers may differ in their dates, so a tag counts for more. */
    public String text() {
        return size + " " + (tag.isEmpty() ? modified : tag);
    }

    /** The headers that make a server refuse to send any other version. */
    public Map<String, String> conditions() {
        if (isStrong(tag)) {
            return Map.of("If-Match", '"' + tag + '"');
        }
        return modified.isEmpty() ? Map.of() : Map.of("If-Unmodified-Since", modified);
    }
}
