package io.tilefuse.server.dealing;

import io.tilefuse.api.Control;
import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.Request;
import io.tilefuse.server.http.Refusal;
import io.tilefuse.server.http.RequestQuota;
import io.tilefuse.server.http.Traffic;
import io.tilefuse.views.TilePlace;
import io.tilefuse.views.ViewOptions;
import io.tilefuse.views.Viewer;
import io.tilefuse.views.cut.CutMap;
import io.tilefuse.views.cut.TileCheck;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The server's own work for shared views. Each piece takes a seat as a request does, and ends on another thread. Its outcome
 * is empty if it failed, and the viewers then ask by HTTP, which tells them why.
 */
final class ServerDrawing {
    private static final Logger LOG = LoggerFactory.getLogger(ServerDrawing.class);

    private final Viewer viewer;
    private final Traffic traffic;
    private final Executor threads;

    ServerDrawing(Viewer viewer, Traffic traffic, Executor threads) {
        this.threads = threads;
        this.viewer = viewer;
        this.traffic = traffic;
    }

    /** Empty also for a map that no browser can draw. */
    void bind(Request query, ViewOptions options, int level, Control control, Consumer<Optional<Sight>> then) {
        start(
                () -> viewer.withCutMap(
                        query.withControl(control),
                        options,
                        level,
                        map -> new Sight(query, options, level, map.picture(), map.work())),
                then);
    }

    void draw(Sight sight, TileJob job, Consumer<Optional<byte[]>> then) {
        TilePlace place = job.key().place();
        start(() -> with(sight, job, map -> map.png(place.column(), place.row())), then);
    }

    /** Whether a browser's answer is right, by a sample of it or by all. */
    void check(Sight sight, TileJob job, byte[] answer, boolean whole, Consumer<Optional<Boolean>> then) {
        TilePlace place = job.key().place();
        start(() -> with(sight, job, map -> TileCheck.passes(map, place.column(), place.row(), answer, whole)), then);
    }

    private <T> Optional<T> with(Sight sight, TileJob job, Function<CutMap, T> work) {
        TilePlace place = job.key().place();
        return viewer.withCutMap(sight.query().withControl(job.control()), sight.options(), place.level(), map -> {
            if (!map.picture().equals(sight.picture()) || !map.has(place.column(), place.row())) {
                throw ErrorCode.CONFLICT.error("the picture has changed, or has no such tile");
            }
            return work.apply(map);
        });
    }

    @SuppressWarnings("try") // The seat works by being held.
    private <T> void start(Supplier<Optional<T>> work, Consumer<Optional<T>> then) {
        threads.execute(() -> {
            Optional<T> outcome = Optional.empty();
            try (RequestQuota.Seat seat = traffic.enter()) {
                outcome = work.get();
            } catch (RasqlException | Refusal expected) {
                LOG.debug("A shared view's tile is left to HTTP", expected);
            } finally {
                then.accept(outcome);
            }
        });
    }
}
