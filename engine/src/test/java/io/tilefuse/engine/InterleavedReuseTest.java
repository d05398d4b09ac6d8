package io.tilefuse.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.Control;
import io.tilefuse.api.Engine;
import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import io.tilefuse.api.Session;
import io.tilefuse.engine.reuse.ReuseFigures;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Several threads query, update, append, roll back and cancel, over a cache that keeps evicting. Each answer must equal
 * the one that its transaction gets with reuse off. The seed fixes what each thread does, though not how they interleave.
 *
 * <pre>{@code
 * mvn test -pl engine -am -Dtest=InterleavedReuseTest -Drandom.seed=7 -Drandom.count=5000
 * }</pre>
 */
class InterleavedReuseTest {
    private static final long SEED = Long.getLong("random.seed", 1);
    private static final int TRANSACTIONS = Integer.getInteger("random.count", 25);
    private static final int THREADS = 3;
    private static final int FRAMES = 24;
    private static final int SIDE = 12;

    /** W is a trim, and S a strided window. All numbers are whole, so sums are exact in any order. */
    private static final List<String> FORMS = List.of(
            "W * 3 + 1",
            "S",
            "add_cells(S)",
            "count_cells(S > 40)",
            "avg_cells(W * 2d)",
            "min_cells(S) + max_cells(S)",
            "some_cells(W = 77)",
            "add_cells(W * 2 along 0)",
            "max_cells(S along (1, 2))",
            "median_cells(W along 0)",
            "W - max_cells(W)",
            "div(1000, W - 50)",
            "coalesce(W, -1)",
            "flip W along 1",
            "concat W with W * 2 along 0",
            "scale(W, [0:6,0:16,0:4])",
            "extend(W, [0:49,-2:13,0:11]) + 1",
            "marray v in [0:99] values count_cells(W = v[0])",
            "marray p in D values a[p[0] + 9, p[1], p[2] - 1] + a[p] * <[0:1] 2,3>[mod(p[2], 2)]",
            "marray p in D values a[p[0], mod(coalesce(a[p], 0), 12), p[2]]",
            "marray p in D values a[p] + p[0]",
            "marray p in D values condense + over k in [0:59] using a[p[0] + k[0] - 30, p[1], p[2]]");

    @Test
    void everyAnswerEqualsTheOneWithReuseOff(@TempDir Path folder) throws Exception {
        Settings settings = Costly.everything(Settings.defaults().withThreads(2).withReuseBytes(60_000));
        ExecutorService clients = Executors.newFixedThreadPool(THREADS);
        try (Fixture fixture = new Fixture(folder, settings)) {
            String cells = "marray p in [0:%d,0:%d,0:%2$d] values mod(p[0] * 7 + p[1] * p[2], 47)"
                    .formatted(FRAMES - 1, SIDE - 1);
            fixture.store("tiled", "LongSet3", cells + " tiling regular [0:2,0:3,0:3]");
            fixture.store("plain", "LongSet3", cells);
            List<Callable<Object>> work = IntStream.range(0, THREADS)
                    .mapToObj(n -> Executors.callable(() -> new Client(fixture.database, SEED * THREADS + n).run()))
                    .toList();
            for (Future<Object> client : clients.invokeAll(work)) {
                client.get();
            }
            ReuseFigures figures = fixture.database.runner().reuse();
            assertThat(figures.reusedPoints()).isGreaterThan(figures.computedPoints() / 20);
            assertThat(figures.evictions()).isPositive();
            assertThat(figures.bytes()).isLessThanOrEqualTo(60_000);
        } finally {
            clients.shutdown();
        }
    }

    private static final class Client {
        private final Database database;
        private final SplittableRandom random;

        Client(Database database, long seed) {
            this.database = database;
            this.random = new SplittableRandom(seed);
        }

        void run() {
            for (int n = 0; n < TRANSACTIONS; n++) {
                // All threads go through the forms in step, so that they want the same things at about the same time.
                String form = FORMS.get(n % FORMS.size());
                String collection = (n + n / FORMS.size()) % 3 == 0 ? "plain" : "tiled";
                try (Session session = database.session()) {
                    transact(session, form, collection);
                } catch (RasqlException failure) {
                    assertThat(failure.number()).as(failure.getMessage()).isEqualTo(ErrorCode.CONFLICT.number());
                }
            }
        }

        private void transact(Session session, String form, String collection) {
            session.execute("begin").close();
            for (int n = 0; n < 4; n++) {
                if (random.nextInt(5) == 0) {
                    session.execute(update(collection)).close();
                }
                Request query = Request.of("select %s from %s as a".formatted(expression(form), collection))
                        .withEngine(Engine.INTERPRETER);
                if (random.nextInt(4) == 0) {
                    cancel(query);
                }
                String answer = answer(session::execute, query);
                assertThat(answer)
                        .as("seed %d: %s", SEED, query.text())
                        .isEqualTo(answer(session::execute, query.withReuse(false)));
                assertThat(answer).as(query.text()).matches("(?s)cells .*|.*zero.*|.*missing.*");
            }
            session.execute(random.nextBoolean() ? "commit" : "rollback").close();
        }

        /** Leaves a query running on another thread, and cancels it soon after. */
        private void cancel(Request query) {
            Control control = new Control();
            CompletableFuture<Void> running =
                    CompletableFuture.runAsync(() -> answer(database::execute, query.withControl(control)));
            LockSupport.parkNanos(random.nextLong(2_000_000));
            control.cancel();
            running.join();
        }

        private static String answer(Function<Request, Result> source, Request query) {
            try (Result result = source.apply(query)) {
                return "cells " + HexFormat.of().formatHex(result.get(0).bytes());
            } catch (RasqlException mistake) {
                return mistake.getMessage();
            }
        }

        /** Some land past the end, and leave holes. */
        private String update(String collection) {
            int frame = random.nextInt(FRAMES + 12);
            int row = random.nextInt(SIDE - 2);
            return "update %s as a set a assign marray p in [%d:%2$d,%d:%d,0:%d] values %d + p[2]"
                    .formatted(collection, frame, row, row + 2, random.nextInt(SIDE), random.nextInt(85));
        }

        private String expression(String form) {
            int step = List.of(1, 1, 2, 4, -1, -2).get(random.nextInt(6));
            int count = 2 + random.nextInt(FRAMES / Math.abs(step) / 2);
            int first = random.nextInt(FRAMES - (count - 1) * Math.abs(step)) + (step < 0 ? (1 - count) * step : 0);
            int columnStep = random.nextInt(4) == 0 ? 2 : 1;
            String strided = "(marray q in [0:%d,%s,0:%d] values a[%d + %d * q[0], q[1], %d * q[2]] * 2)"
                    .formatted(count - 1, interval(SIDE), SIDE / columnStep - 1, first, step, columnStep);
            String domain = "[%s,%s,%s]".formatted(interval(FRAMES), interval(SIDE), interval(SIDE));
            return form.replace("W", "aD").replace("D", domain).replace("S", strided);
        }

        private String interval(int extent) {
            return random.nextInt(3) == 0
                    ? "0:" + (extent - 1)
                    : random.nextInt(extent / 2) + ":" + (extent / 2 + random.nextInt(extent / 2));
        }
    }
}
