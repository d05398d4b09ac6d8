package io.tilefuse.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.tilefuse.api.Control;
import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import io.tilefuse.api.Session;
import io.tilefuse.engine.schedule.Load;
import io.tilefuse.engine.schedule.RunningQuery;
import io.tilefuse.engine.schedule.Scheduler;
import io.tilefuse.engine.schedule.Ticket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SchedulingTest {
    private static final String ENDLESS = "select add_cells(marray x in [1:9999999,1:9999999] values sin(x[0] + x[1]))";
    private static final String LARGE = "select marray x in [1:5000,1:4000] values (char)(x[0] + x[1])";

    @TempDir
    static Path folder;

    private static Fixture fixture;

    private final ExecutorService clients = Executors.newCachedThreadPool();

    /** There is room for one {@link #LARGE} query to run, and for one to wait. */
    @BeforeAll
    static void open() {
        fixture = new Fixture(
                folder,
                Settings.defaults()
                        .withThreads(2)
                        .withReuseBytes(0)
                        .withWorkBytes(8 << 20)
                        .withQueueLength(1)
                        .withMaxQueryLength(200)
                        .withMaxNesting(8)
                        .withMaxTokens(70)
                        .withMaxDepth(12)
                        .withMaxResultCells(1_000_000_000));
        fixture.store("kept", "GreySet", "<[0:0,0:1] 1c,2c>");
    }

    @AfterEach
    void nothingIsLeftBehind() {
        clients.shutdown();
        assertThat(fixture.database.runner().running()).isEmpty();
    }

    @AfterAll
    static void close() {
        fixture.close();
    }

    @Test
    void aRunningQueryIsListedAndCanBeCancelledByItsId() {
        long before = fixture.database.runner().load().cancelled();
        Control control = new Control();
        Future<String> answer =
                start(Request.of(ENDLESS).withId("scan").withOwner("ana").withControl(control));
        RunningQuery query = await("scan", each -> each.progress() > 0);
        assertThat(List.of(query.owner(), query.text(), query.state()))
                .containsExactly("ana", ENDLESS, RunningQuery.State.RUNNING);
        assertThat(query.reservedBytes()).isPositive();
        assertThat(control.progress()).isStrictlyBetween(0.0, 0.5);
        assertThat(fixture.database.runner().cancel("another")).isFalse();
        assertThat(fixture.database.runner().cancel("scan")).isTrue();
        assertFails(answer, ErrorCode.CANCELLED);
        assertThat(fixture.database.runner().load().cancelled()).isEqualTo(before + 1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ENDLESS,
                "select marray y in [0:1] values add_cells(marray x in [1:9999999,1:9999999] values sin(x[0] + x[1] + y[0]))"
            })
    void anInterruptCancelsLongWorkButNoRollback(String query) throws Exception {
        Future<Boolean> stillInterrupted = clients.submit(() -> {
            try (Session session = fixture.database.session()) {
                session.begin();
                Thread.currentThread().interrupt();
                assertThatThrownBy(() -> {
                            try (Result result = session.execute(query)) {
                                result.get(0).bytes();
                            }
                        })
                        .hasMessageContaining("10050");
                session.rollback();
                return Thread.interrupted();
            }
        });
        assertThat(stillInterrupted.get(1, TimeUnit.MINUTES)).isTrue();
    }

    @Test
    void progressEndsAtOne() {
        Control control = new Control();
        fixture.ask(Request.of("select k + 1 from kept as k").withControl(control));
        assertThat(control.progress()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ENDLESS,
                "select add_cells(sort marray x in [1:999999999] values sin(x[0]) along 0 as i by sin(i[0]))",
                "select sdom(encode(marray x in [1:30000,1:30000] values (char)(x[0] * x[1]), \"png\"))",
                "insert into kept values marray x in [1:999999,1:999999] values (char)sin(x[0] * x[1])",
                "update kept as k set k assign marray x in [0:999999,0:999999] values (char)sin(x[0] * x[1])"
            })
    void aTimeLimitStopsTheWorkAndChangesNothing(String statement) {
        assertFails(start(Request.of(statement).withTimeLimit(Duration.ofMillis(100))), ErrorCode.TIME_LIMIT);
        assertThat(fixture.ask("select csv(k) from kept as k")).isEqualTo("{1,2}");
    }

    @Test
    void aRequestCannotLengthenTheDatabasesTimeLimit() {
        Scheduler scheduler = new Scheduler(
                Settings.defaults().withTimeLimit(Duration.ofNanos(1)).schedulerLimits());
        try (Ticket ticket = scheduler.start(Request.of("").withTimeLimit(Duration.ofDays(1)))) {
            assertThatThrownBy(ticket::throwIfStopped).hasMessageContaining("time limit of 0.000000001 s");
        }
    }

    @Test
    void behindALongQueryLargeOnesQueueAndSmallOnesPass() throws Exception {
        String endless =
                "select marray y in [1:5000,1:4000] values (char)(y[0] + add_cells(marray x in [1:9999999,1:999999] values sin(x[0] + x[1])))";
        Future<String> slow = start(Request.of(endless).withId("slow"));
        RunningQuery holder = await("slow", each -> each.reservedBytes() > 4_000_000);

        Future<String> impatient = start(Request.of(LARGE).withId("impatient"));
        await("impatient", each -> each.state() == RunningQuery.State.WAITING).cancel();
        assertFails(impatient, ErrorCode.CANCELLED);
        assertFails(start(Request.of(LARGE).withTimeLimit(Duration.ofMillis(50))), ErrorCode.TIME_LIMIT);

        Future<Integer> patient = clients.submit(
                () -> fixture.ask(Request.of(LARGE).withId("patient")).length());
        await("patient", each -> each.state() == RunningQuery.State.WAITING);
        assertFails(start(Request.of(LARGE)), ErrorCode.BUSY);
        assertThat(fixture.ask("select add_cells(k * 2) from kept as k")).isEqualTo("6");
        Load load = fixture.database.runner().load();
        assertThat(List.of(load.running(), load.waiting(), (int) load.refused()))
                .containsExactly(1, 1, 1);
        assertThat(load.reservedBytes()).isBetween(4_000_000L, load.workBytes());

        holder.cancel();
        assertFails(slow, ErrorCode.CANCELLED);
        assertThat(patient.get()).isEqualTo(20_000_000);
    }

    @Test
    void aResultThatNobodyReadsHoldsNoMemory() {
        try (Result unread = fixture.database.execute(LARGE)) {
            assertThat(unread.get(0).bytes()).hasSize(20_000_000);
            assertThat(fixture.database.runner().running())
                    .extracting(RunningQuery::state, RunningQuery::reservedBytes)
                    .containsExactly(tuple(RunningQuery.State.IDLE, 0L));
        }
    }

    @Test
    void longQueriesTakeTurns() {
        List<Future<String>> answers = IntStream.range(0, 5)
                .mapToObj(n -> start(Request.of(ENDLESS).withId("long" + n)))
                .toList();
        // A task is at most 2^20 of the 10^14 points, so each has then had several turns.
        IntStream.range(0, 5).forEach(n -> await("long" + n, each -> each.progress() > 5e-8));
        fixture.database.runner().running().forEach(RunningQuery::cancel);
        answers.forEach(answer -> assertFails(answer, ErrorCode.CANCELLED));
    }

    @Test
    void theLimitsAreTheOnesThatWereSet() {
        Map.of(
                        "1" + " ".repeat(200),
                        "200 characters",
                        "(".repeat(9) + "1" + ")".repeat(9),
                        "8 levels",
                        "{1" + ",1".repeat(40) + "}",
                        "70 tokens",
                        "1" + "+1".repeat(13),
                        "12 operations",
                        "marray x in [0:1000000000] values 1",
                        "1,000,000,000 cells")
                .forEach((expression, limit) -> assertThatThrownBy(() -> fixture.ask("select " + expression))
                        .hasMessageContainingAll("error 10002", limit));
    }

    private Future<String> start(Request request) {
        return clients.submit(() -> fixture.ask(request));
    }

    private static RunningQuery await(String id, Predicate<RunningQuery> test) {
        for (int tries = 0; tries < 60_000; tries++) {
            for (RunningQuery query : fixture.database.runner().running()) {
                if (query.id().equals(id) && test.test(query)) {
                    return query;
                }
            }
            LockSupport.parkNanos(1_000_000);
        }
        throw new AssertionError(id + " never got there");
    }

    private static void assertFails(Future<?> answer, ErrorCode code) {
        assertThatThrownBy(() -> answer.get(1, TimeUnit.MINUTES))
                .cause()
                .hasMessageStartingWith("error " + code.number());
    }
}
