package io.tilefuse.formats.remote;

import io.tilefuse.api.RasqlException;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.remote.RangeRequests.Answer;
import io.tilefuse.model.SideBySide;
import io.tilefuse.model.StopSignal;
import io.tilefuse.remote.ObjectVersion;
import io.tilefuse.remote.Resource;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of one version of a remote file, in as few round trips as can be.
 *
 * <p>A reader that knows what it needs, such as a chunk, {@linkplain #expect announces} it, and gets just that. What
 * any threads announce at about the same time is sorted, neighbours are merged into one request, and the requests go
 * side by side. Any other read is taken for one of a header. It brings a page, and twice as much each time that reading
 * goes on where the last page ended.
 */
final class RemoteBytes implements Bytes {
    static final int READS_AT_ONCE = 32;
    static final int PAGE_BYTES = 32 << 10;

    /** One connection carries less than several do. */
    static final int MOST_REQUEST_BYTES = 2 << 20;

    /** More would be forgotten before it is read. */
    private static final int MOST_ANNOUNCED_BYTES = 32 << 20;

    private static final long GATHER_NANOS = 1_000_000;

    /** What the first request told. */
    record Opening(Optional<RasqlException> refusal, boolean forbidden, boolean webPage, long modified, long date) {}

    private final RangeRequests requests;
    private final int firstBytes;
    private final NavigableMap<Long, FetchedRange> ranges = new ConcurrentSkipListMap<>();
    private List<FetchedRange> queued = new ArrayList<>();
    private @Nullable CompletableFuture<Opening> opening;

    /** @param firstBytes how many the first request asks for: from the start or, if negative, from the end */
    RemoteBytes(Resource resource, Optional<ObjectVersion> listed, int firstBytes) {
        this.requests = new RangeRequests(resource, listed);
        this.firstBytes = firstBytes;
    }

    /** Sends the first request, unless that is done. It tells whether the file is there, its size and its version. */
    synchronized void begin() {
        if (opening == null || opening.isCompletedExceptionally()) {
            opening = SideBySide.start(() -> {
                Answer answer = requests.ask(Math.min(0, firstBytes), Math.abs(firstBytes));
                if (answer.bytes().size() > 0) {
                    FetchedRange.enter(
                                    ranges,
                                    answer.start(),
                                    answer.start() + answer.bytes().size(),
                                    false)
                            .arrive(answer.bytes());
                }
                return new Opening(
                        answer.refusal(), answer.forbidden(), answer.webPage(), answer.modified(), answer.date());
            });
        }
    }

    private synchronized CompletableFuture<Opening> begun() {
        begin();
        return Objects.requireNonNull(opening);
    }

    Opening opening() {
        return awaitShared(begun()).orElseGet(this::opening);
    }

    /** Empty if the work was begun for another statement, which was then stopped. */
    private static <T> Optional<T> awaitShared(CompletableFuture<T> work) {
        try {
            return Optional.of(SideBySide.await(work));
        } catch (RasqlException e) {
            StopSignal.check();
            boolean stopped = e.number() == RasqlException.CANCELLED || e.number() == RasqlException.TIME_LIMIT;
            if (stopped && !Thread.currentThread().isInterrupted()) {
                return Optional.empty();
            }
            throw e;
        }
    }

    ObjectVersion version() {
        return requests.version().orElseGet(() -> {
            requireFound(opening().refusal());
            return requests.version().orElseThrow();
        });
    }

    /** Returns once the file is known to be there, in the version that was listed. */
    RemoteBytes opened() {
        requireFound(opening().refusal());
        return this;
    }

    private static void requireFound(Optional<RasqlException> refusal) {
        if (refusal.isPresent()) {
            throw refusal.get();
        }
    }

    @Override
    public long size() {
        return version().size();
    }

    @Override
    public void expect(long position, long length) {
        long size = size();
        if (position >= 0 && length <= Math.min(MOST_ANNOUNCED_BYTES, size - position)) {
            synchronized (this) {
                boolean idle = queued.isEmpty();
                enqueue(position, position + length, true);
                if (idle && !queued.isEmpty()) {
                    SideBySide.run(() -> {
                        LockSupport.parkNanos(GATHER_NANOS);
                        dispatch();
                    });
                }
            }
        }
    }

    @Override
    public void read(long position, ByteBuffer into) {
        long end = Objects.checkFromIndexSize(position, into.remaining(), size()) + into.remaining();
        while (into.hasRemaining()) {
            long at = end - into.remaining();
            FetchedRange range = rangeAt(at, end);
            awaitShared(range.content).ifPresent(content -> {
                int count = (int) (Math.min(end, range.end) - at);
                content.read(at - range.start, into.slice(into.position(), count));
                into.position(into.position() + count);
                range.countRead(count);
            });
        }
    }

    private synchronized FetchedRange rangeAt(long position, long end) {
        while (true) {
            Map.Entry<Long, FetchedRange> floor = ranges.floorEntry(position);
            FetchedRange before = floor == null ? null : floor.getValue();
            if (before != null && before.end > position) {
                return before;
            }
            boolean goesOn = before != null && !before.announced && position - before.end < PAGE_BYTES;
            long ahead = before != null && goesOn ? Math.max(PAGE_BYTES, 2 * before.length()) : PAGE_BYTES;
            long wanted = Math.max(Math.min(end - position, MOST_ANNOUNCED_BYTES), Math.min(ahead, MOST_REQUEST_BYTES));
            enqueue(position, Math.min(size(), position + wanted), false);
            SideBySide.run(this::dispatch);
        }
    }

    /** Queues the parts that nobody has asked for yet. */
    private void enqueue(long start, long end, boolean announced) {
        for (long at = start; at < end; ) {
            Map.Entry<Long, FetchedRange> floor = ranges.floorEntry(at);
            if (floor != null && floor.getValue().end > at) {
                at = floor.getValue().end;
            } else if (requests.ignoresRanges()) {
                ranges.clear();
                queued.add(FetchedRange.enter(ranges, 0, size(), false));
                return;
            } else {
                long next = Objects.requireNonNullElse(ranges.higherKey(at), end);
                long stop = Math.min(Math.min(next, end), at + MOST_REQUEST_BYTES);
                queued.add(FetchedRange.enter(ranges, at, stop, announced));
                at = stop;
            }
        }
    }

    private void dispatch() {
        List<FetchedRange> taken;
        synchronized (this) {
            taken = queued;
            queued = new ArrayList<>();
        }
        try {
            SideBySide.map(merged(taken), READS_AT_ONCE, this::fetch);
        } catch (RuntimeException | Error failure) {
            taken.stream().filter(range -> !range.content.isDone()).forEach(range -> range.fail(failure));
        }
    }

    /** Runs of neighbours. The gaps in a run add at most half to its bytes. */
    private static List<List<FetchedRange>> merged(List<FetchedRange> wanted) {
        wanted.sort(Comparator.comparingLong(range -> range.start));
        List<List<FetchedRange>> runs = new ArrayList<>();
        List<FetchedRange> run = new ArrayList<>();
        long useful = 0;
        for (FetchedRange range : wanted) {
            useful += range.length();
            long span = run.isEmpty() ? Long.MAX_VALUE : range.end - run.get(0).start;
            if (span > Math.min(MOST_REQUEST_BYTES, useful + useful / 2) || range.start < run.get(run.size() - 1).end) {
                run = new ArrayList<>();
                runs.add(run);
                useful = range.length();
            }
            run.add(range);
        }
        return runs;
    }

    private boolean fetch(List<FetchedRange> run) {
        long start = run.get(0).start;
        Bytes bytes = fetch(start, run.get(run.size() - 1).end);
        run.forEach(range -> range.arrive(bytes.slice(range.start - start, range.length())));
        return true;
    }

    /** A server may send less than it is asked for. */
    private Bytes fetch(long start, long end) {
        ByteBuffer gathered = null;
        for (long at = start; ; ) {
            Answer answer = requests.ask(at, (int) Math.min(end - at, MOST_REQUEST_BYTES));
            requireFound(answer.refusal());
            Bytes sent = answer.bytes();
            if (answer.start() <= start && answer.start() + sent.size() >= end) {
                return sent.slice(start - answer.start(), end - start);
            }
            gathered = gathered != null ? gathered : ByteBuffer.allocate(Math.toIntExact(end - start));
            sent.read(0, gathered.slice((int) (at - start), (int) sent.size()));
            at += sent.size();
            if (at == end) {
                return Bytes.of(gathered.array());
            }
        }
    }

    /** Gives up what was fetched, which will not be read again. */
    void forget() {
        ranges.values().forEach(FetchedRange::forget);
    }
}
