package io.tilefuse.formats.remote;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.io.FileBytes;
import io.tilefuse.formats.io.Spool;
import io.tilefuse.remote.HttpReply;
import io.tilefuse.remote.ObjectVersion;
import io.tilefuse.remote.Resource;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Asks for ranges of one version of a file, which is the one that was listed, or else the first that is sent. */
final class RangeRequests {
    /** Of a file that comes whole, this much is held in memory. */
    static final int MOST_HELD_BYTES = 2 << 20;

    private static final long MOST_WHOLE_BYTES = 16L << 30;
    private static final int RANGE_NOT_SATISFIABLE = 416;
    private static final Pattern CONTENT_RANGE = Pattern.compile("(?i)bytes[ =](\\d{1,18})-(\\d{1,18})/(\\d{1,18})");

    /**
     * Bytes that a server sent. They may be fewer than were asked for, or the whole file.
     *
     * @param refusal present if it sent none, because there is no such file or it is forbidden
     * @param modified when the file was written, and {@code date} when this was sent, by the server's clock or 0
     */
    record Answer(
            long start,
            Bytes bytes,
            Optional<RasqlException> refusal,
            boolean forbidden,
            boolean webPage,
            long modified,
            long date) {}

    private final Resource resource;
    private @Nullable ObjectVersion version;
    private volatile boolean ignoresRanges;

    RangeRequests(Resource resource, Optional<ObjectVersion> listed) {
        this.resource = resource;
        this.version = listed.orElse(null);
    }

    synchronized Optional<ObjectVersion> version() {
        return Optional.ofNullable(version);
    }

    boolean ignoresRanges() {
        return ignoresRanges;
    }

    /** A negative start asks for the last bytes. */
    Answer ask(long start, int length) {
        Map<String, String> headers =
                new HashMap<>(version().map(ObjectVersion::conditions).orElse(Map.of()));
        headers.put("Range", start < 0 ? "bytes=-" + length : "bytes=" + start + "-" + (start + length - 1));
        return resource.get(headers, reply -> switch (reply.status()) {
            case HttpURLConnection.HTTP_PARTIAL -> part(reply, start, length);
            case HttpURLConnection.HTTP_OK -> whole(reply);
            case HttpURLConnection.HTTP_PRECON_FAILED -> throw changed();
            case RANGE_NOT_SATISFIABLE -> {
                // Only an empty file lacks a first byte, and only a known one is asked for another.
                require(ObjectVersion.of(reply, 0));
                yield answer(reply, 0, Bytes.of(new byte[0]), Optional.empty());
            }
            case HttpURLConnection.HTTP_NOT_FOUND, HttpURLConnection.HTTP_GONE, HttpURLConnection.HTTP_FORBIDDEN ->
                answer(reply, 0, Bytes.of(new byte[0]), Optional.of(reply.refusal(resource)));
            default -> throw reply.refusal(resource);
        });
    }

    private Answer part(HttpReply reply, long start, int length) throws IOException {
        Matcher range = CONTENT_RANGE.matcher(reply.header("Content-Range"));
        if (range.matches()) {
            long first = Long.parseLong(range.group(1));
            long count = Long.parseLong(range.group(2)) + 1 - first;
            long size = Long.parseLong(range.group(3));
            require(ObjectVersion.of(reply, size));
            if ((start < 0 || first == start)
                    && count > 0
                    && count <= Math.min(length, size - first)
                    && (reply.length() < 0 || reply.length() == count)) {
                return answer(reply, first, Bytes.of(reply.body((int) count)), Optional.empty());
            }
        }
        throw ErrorCode.CONVERSION_FAILED.error(
                "cannot read %s: the server sent another range than was asked for", resource);
    }

    private Answer whole(HttpReply reply) throws IOException {
        ignoresRanges = true;
        long length = reply.length();
        Bytes bytes = length >= 0 && length <= MOST_HELD_BYTES ? Bytes.of(reply.body((int) length)) : spool(reply);
        require(ObjectVersion.of(reply, bytes.size()));
        return answer(reply, 0, bytes, Optional.empty());
    }

    /** The spool's file has no name, and goes when nothing refers to it any more. */
    private Bytes spool(HttpReply reply) throws IOException {
        Spool spool = new Spool(MOST_HELD_BYTES);
        try {
            InputStream body = reply.body();
            byte[] buffer = new byte[1 << 16];
            for (int count = 0; count >= 0; count = body.read(buffer)) {
                if (Math.max(reply.length(), spool.size()) > MOST_WHOLE_BYTES) {
                    throw ErrorCode.LIMIT_EXCEEDED
                            .error(
                                    "%s has more than %d GB, and its server sends no ranges",
                                    resource, MOST_WHOLE_BYTES >> 30)
                            .advise("Download it, and read the copy.");
                }
                spool.write(buffer, 0, count);
            }
            if (spool.size() < reply.length()) {
                throw new EOFException("the reply was cut short");
            }
            return spool;
        } catch (IOException | RuntimeException e) {
            spool.close();
            throw e;
        }
    }

    private static Answer answer(HttpReply reply, long start, Bytes bytes, Optional<RasqlException> refusal) {
        return new Answer(
                start,
                bytes,
                refusal,
                reply.status() == HttpURLConnection.HTTP_FORBIDDEN,
                reply.header("Content-Type").startsWith("text/html"),
                reply.modified(),
                reply.date());
    }

    /** A server need not heed conditions, so every reply is compared as well. */
    private synchronized void require(ObjectVersion sent) {
        if (version == null) {
            version = sent;
        } else if (!version.text().equals(sent.text())) {
            throw changed();
        }
    }

    private RasqlException changed() {
        return FileBytes.changed(resource, "it changed");
    }
}
