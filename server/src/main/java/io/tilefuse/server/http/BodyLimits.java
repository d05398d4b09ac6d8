package io.tilefuse.server.http;

import io.javalin.http.HttpStatus;
import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import java.util.Optional;
import java.util.concurrent.Semaphore;

/** What one request's body may hold, and the memory that all bodies share. */
public final class BodyLimits {
    /** What every request may keep in memory, without asking. */
    static final int SMALL_BYTES = 64 << 10;

    /** What a request keeps in memory if it gets a buffer. The rest goes to temporary files. */
    public static final int BUFFER_BYTES = 4 << 20;

    private final long bodyBytes;
    private final long textBytes;
    private final Semaphore buffers;
    private final Semaphore textKilobytes;

    public BodyLimits(long bodyBytes, int queryCharacters) {
        this.bodyBytes = bodyBytes;
        // In a URL-encoded form, a literal's commas take three bytes each.
        this.textBytes = Math.min(Integer.MAX_VALUE - 8, 2L * queryCharacters + SMALL_BYTES);
        long share = Runtime.getRuntime().maxMemory() / 16;
        this.buffers = new Semaphore((int) (share / BUFFER_BYTES));
        this.textKilobytes = new Semaphore(kilobytes(Math.max(share, textBytes)));
    }

    void requireBodyFits(long bytes) {
        if (bytes > bodyBytes) {
            throw tooLarge(ErrorCode.LIMIT_EXCEEDED
                    .error("the request's body is larger than the limit of %,d bytes", bodyBytes)
                    .advise("Send it in pieces, or start the server with a higher --max-upload."));
        }
    }

    void requireTextFits(long bytes) {
        if (bytes > textBytes) {
            throw tooLarge(
                    ErrorCode.LIMIT_EXCEEDED
                            .error(
                                    "the query and its parameters are longer than the limit of %,d bytes as sent",
                                    textBytes)
                            .advise(
                                    "Send a large array as a file and name it $1, or start the server with a higher --max-query-length."));
        }
    }

    /** Room for {@link #BUFFER_BYTES}, if there is any. */
    Optional<RequestQuota.Seat> tryTakeBuffer() {
        return buffers.tryAcquire() ? Optional.of(buffers::release) : Optional.empty();
    }

    /** Room for a long text, which cannot stay on disk as a file can. */
    RequestQuota.Seat takeTextRoom(long bytes) {
        int kilobytes = kilobytes(bytes);
        if (!textKilobytes.tryAcquire(kilobytes)) {
            throw Refusal.busy("other long queries fill the server's memory for text");
        }
        return () -> textKilobytes.release(kilobytes);
    }

    static Refusal tooLarge(RasqlException limit) {
        return Refusal.of(HttpStatus.CONTENT_TOO_LARGE, limit);
    }

    private static int kilobytes(long bytes) {
        return (int) Math.min(Integer.MAX_VALUE, bytes >> 10);
    }
}
