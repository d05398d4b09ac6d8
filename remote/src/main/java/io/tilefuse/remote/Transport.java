package io.tilefuse.remote;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Credentials;
import io.tilefuse.model.SideBySide;
import io.tilefuse.model.StopSignal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Sends a GET, again if need be, and follows no redirect. A socket cannot be told that its statement has stopped, so
 * another thread waits on it, and is cut off then.
 *
 * <p>It uses {@link HttpURLConnection}, because the JDK's newer client takes half a second to start.
 */
record Transport(Patience patience) {
    private static final int MOST_PER_SERVER = 64;
    private static final Map<String, Semaphore> PERMITS = new ConcurrentHashMap<>();
    private static final Set<Integer> PASSING = Set.of(408, 429, 500, 502, 503, 504);
    private static final long MOST_PAUSE_MILLIS = 10_000;
    private static final long LOOK_MILLIS = 20;

    /** A reply that asks for another try. */
    private static final class Overloaded extends IOException {
        private static final long serialVersionUID = 1;
        private final long pauseMillis;

        Overloaded(HttpReply reply) {
            super("the server answered " + reply.status());
            String seconds = reply.header("Retry-After");
            pauseMillis = seconds.matches("\\d{1,9}") ? TimeUnit.SECONDS.toMillis(Long.parseLong(seconds)) : 0;
        }
    }

    /** The subject is what errors name. */
    <T> T get(Resource subject, URI url, Map<String, String> headers, HttpReply.Reader<T> reader) {
        long pause = patience.firstPause().toMillis();
        for (int tries = 1; ; tries++, pause *= 3) {
            try {
                return exchange(url, headers, reader);
            } catch (IOException e) {
                if (tries == patience.tries() || isLasting(e)) {
                    throw ErrorCode.CONVERSION_FAILED.error(
                            "cannot read %s: %s%s", subject, reason(e), tries > 1 ? ", in " + tries + " tries" : "");
                }
                // Requests that failed together should not come back together.
                long spread = pause / 2 + ThreadLocalRandom.current().nextLong(pause + 1);
                sleep(Math.max(spread, e instanceof Overloaded busy ? busy.pauseMillis : 0));
            }
        }
    }

    private static boolean isLasting(IOException failure) {
        return failure instanceof UnknownHostException || failure.getCause() instanceof CertificateException;
    }

    private static String reason(IOException failure) {
        return failure instanceof UnknownHostException
                ? "its host is not known"
                : Credentials.hiddenIn(Objects.requireNonNullElse(failure.getMessage(), "the connection failed"));
    }

    private <T> T exchange(URI url, Map<String, String> headers, HttpReply.Reader<T> reader) throws IOException {
        HttpURLConnection connection = (HttpURLConnection) url.toURL().openConnection();
        connection.setInstanceFollowRedirects(false);
        connection.setUseCaches(false);
        connection.setConnectTimeout((int) patience.silence().toMillis());
        connection.setReadTimeout((int) patience.silence().toMillis());
        connection.setRequestProperty("User-Agent", "Tilefuse");
        connection.setRequestProperty("Accept", "*/*");
        connection.setRequestProperty("Accept-Encoding", "identity");
        headers.forEach(connection::setRequestProperty);
        Semaphore permits = PERMITS.computeIfAbsent(url.getRawAuthority(), server -> new Semaphore(MOST_PER_SERVER));
        acquire(permits);
        boolean done = false;
        try {
            T result = SideBySide.await(SideBySide.start(() -> converse(connection, reader)));
            done = true;
            return result;
        } catch (UncheckedIOException e) {
            throw e.getCause();
        } finally {
            permits.release();
            if (!done) {
                SideBySide.run(connection::disconnect);
            }
        }
    }

    private static <T> T converse(HttpURLConnection connection, HttpReply.Reader<T> reader) {
        try {
            HttpReply reply = new HttpReply(connection);
            if (PASSING.contains(reply.status())) {
                throw new Overloaded(reply);
            }
            T result = reader.read(reply);
            // This hands the connection back for the next request.
            reply.body().close();
            return result;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void acquire(Semaphore permits) {
        try {
            do {
                StopSignal.check();
            } while (!permits.tryAcquire(LOOK_MILLIS, TimeUnit.MILLISECONDS));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw ErrorCode.CANCELLED.error("the query was interrupted");
        }
    }

    private static void sleep(long millis) {
        for (long left = Math.min(millis, MOST_PAUSE_MILLIS); left > 0; left -= LOOK_MILLIS) {
            StopSignal.check();
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(Math.min(left, LOOK_MILLIS)));
        }
    }
}
