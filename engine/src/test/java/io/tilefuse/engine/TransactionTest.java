package io.tilefuse.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.Result;
import io.tilefuse.api.Session;
import io.tilefuse.storage.location.Location;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass(name = "base DBMS {index}")
@MethodSource("places")
class TransactionTest {
    @TempDir
    static Path folder;

    /** With no cache, so that a tile deleted too early is missed. */
    private static Database database;

    private final Session first = database.session();
    private final Session second = database.session();

    @Parameter
    Location place;

    /** A folder, and a new schema if the property {@code tilefuse.postgres} has a URL. */
    static Stream<Location> places() {
        return Stream.concat(
                Stream.of(Location.of(folder.resolve("db"))),
                Stream.ofNullable(System.getProperty("tilefuse.postgres"))
                        .map(url -> Location.parse(url + "&currentSchema=engine" + System.nanoTime())));
    }

    @BeforeParameterizedClassInvocation
    static void open(Location place) {
        database = Database.open(place, Settings.defaults().withCacheBytes(0));
    }

    @AfterParameterizedClassInvocation
    static void close() {
        database.close();
    }

    /** Two arrays, told apart by their first cells: 1 and 2. Their second cells are 0. */
    @BeforeEach
    void create() {
        run(first, "create collection c LongSet1");
        run(first, "insert into c values <[0:1] 1, 0>");
        run(first, "insert into c values <[0:1] 2, 0>");
    }

    @AfterEach
    void drop() {
        first.close();
        second.close();
        database.execute("drop collection c").close();
    }

    private static List<String> run(Session session, String statement) {
        try (Result result = session.execute(statement)) {
            return texts(result);
        }
    }

    private static List<String> texts(Result result) {
        return IntStream.range(0, result.size())
                .mapToObj(n -> result.get(n).text())
                .toList();
    }

    private static void add(Session session, int array, int amount) {
        run(session, "update c set c[1:1] assign (long) (c[1:1] + %d) where c[0] = %d".formatted(amount, array));
    }

    private static List<String> values(Session session) {
        return run(session, "select c[1] from c");
    }

    private static void assertFails(ErrorCode code, Runnable step) {
        assertThatThrownBy(step::run)
                .isInstanceOfSatisfying(
                        RasqlException.class,
                        error -> assertThat(error.number()).isEqualTo(code.number()));
    }

    @Test
    void readsItsOwnWritesWhichOthersSeeOnlyAfterCommit() {
        first.begin();
        add(first, 1, 5);
        add(first, 1, 2);
        run(first, "delete from c where c[0] = 2");
        run(first, "insert into c values <[0:1] 3, 9>");
        assertThat(values(first)).containsExactly("7", "9");
        assertThat(values(second)).containsExactly("0", "0");
        first.commit();
        assertThat(values(second)).containsExactly("7", "9");
    }

    @Test
    void keepsItsSnapshotAndLeavesNothingAfterRollback() {
        first.begin();
        add(second, 2, 4);
        run(first, "create collection d LongSet1");
        add(first, 1, 5);
        assertThat(values(first)).containsExactly("5", "0");
        first.rollback();
        assertThat(values(first)).containsExactly("0", "4");
        assertFails(ErrorCode.UNKNOWN_COLLECTION, () -> run(first, "select d from d"));
    }

    @Test
    void writersOfDifferentArraysBothCommit() {
        first.begin();
        second.begin();
        add(first, 1, 5);
        add(second, 2, 6);
        run(first, "insert into c values <[0:1] 3, 7>");
        run(second, "insert into c values <[0:1] 4, 8>");
        second.commit();
        first.commit();
        assertThat(values(first)).containsExactly("5", "6", "7", "8");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            update c set c assign <[0:1] 1, 8> | delete from c where c[0] = 1
            delete from c                      | update c set c assign <[0:1] 1, 8>
            drop collection c                  | insert into c values <[0:0] 1>
            create collection e LongSet1       | create collection e GreySet
            alter collection c rename to f     | create collection f GreySet
            """)
    void theLaterOfTwoWritersConflicts(String later, String earlier) {
        first.begin();
        run(first, later);
        run(second, earlier);
        List<String> committed = run(second, "select sdom(c) from c");
        assertFails(ErrorCode.CONFLICT, first::commit);
        assertThat(first.inTransaction()).isFalse();
        assertThat(run(first, "select sdom(c) from c")).isEqualTo(committed);
    }

    @Test
    void anInsertDoesNotLandInACollectionThatTookTheName() {
        first.begin();
        run(first, "insert into c values <[0:0] 1>");
        run(second, "drop collection c");
        run(second, "create collection c LongSet1");
        assertFails(ErrorCode.CONFLICT, first::commit);
    }

    @Test
    void aTypeCannotBeBothDroppedAndUsed() {
        for (boolean dropFirst : new boolean[] {false, true}) {
            run(first, "create type Kept%b as set (GreyImage)".formatted(dropFirst));
            first.begin();
            second.begin();
            run(first, "drop type Kept" + dropFirst);
            run(second, "create collection user%b Kept%b".formatted(dropFirst, dropFirst));
            (dropFirst ? first : second).commit();
            assertFails(ErrorCode.CONFLICT, (dropFirst ? second : first)::commit);
        }
    }

    @Test
    void aFailedStatementChangesNothingAndTheTransactionGoesOn() {
        first.begin();
        add(first, 1, 5);
        // The first array is rewritten before the second divides by zero.
        assertFails(
                ErrorCode.DIVISION_BY_ZERO,
                () -> run(first, "update c set c[0:0] assign (long) div(c[0:0], c[0:0] - 2)"));
        assertThat(values(first)).containsExactly("5", "0");
        first.commit();
        assertThat(values(second)).containsExactly("5", "0");
    }

    @Test
    void aResultKeepsWhatItsStatementSaw() {
        first.begin();
        add(first, 2, 5);
        try (Result result = first.execute("select c[1] from c")) {
            add(first, 2, 1);
            first.rollback();
            assertThat(texts(result)).containsExactly("0", "5");
        }
    }

    @Test
    void singleStatementsNeverConflictAndNoIncrementIsLost() throws Exception {
        Callable<Integer> single = () -> {
            try (Session session = database.session()) {
                IntStream.range(0, 10).forEach(n -> add(session, 1, 1));
            }
            return 10;
        };
        Callable<Integer> transactions = () -> {
            int committed = 0;
            for (int n = 0; n < 10; n++) {
                first.begin();
                add(first, 1, 1);
                try {
                    first.commit();
                    committed++;
                } catch (RasqlException error) {
                    assertThat(error.number()).isEqualTo(ErrorCode.CONFLICT.number());
                }
            }
            return committed;
        };
        ExecutorService threads = Executors.newCachedThreadPool();
        int total = 0;
        for (Future<Integer> added : threads.invokeAll(List.of(single, single, single, transactions))) {
            total += added.get();
        }
        threads.shutdown();
        assertThat(values(second)).containsExactly(Integer.toString(total), "0");
    }

    @Test
    void aViewIsPartOfItsTransactionAndSeesItsWrites() {
        String sums = "select add_cells(v) from v";
        first.begin();
        run(first, "create view v as select c * 10 from c");
        add(first, 1, 5);
        assertThat(run(first, sums)).containsExactly("60", "20");
        assertFails(ErrorCode.UNKNOWN_COLLECTION, () -> run(second, sums));
        first.commit();

        first.begin();
        run(first, "create or replace view v as select c * 100 from c");
        assertThat(run(first, sums)).containsExactly("600", "200");
        assertThat(run(second, sums)).containsExactly("60", "20");
        first.rollback();
        assertThat(run(first, sums)).containsExactly("60", "20");
        run(first, "drop view v");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            create view v as select c from c | create view v as select -c from c | view
            create view v as select c from c | create collection v GreySet       | view
            create collection v GreySet      | create view v as select c from c  | collection
            """)
    void twoTransactionsCannotTakeOneName(String winner, String loser, String kind) {
        first.begin();
        run(first, loser);
        run(second, winner);
        assertFails(ErrorCode.CONFLICT, first::commit);
        run(second, "drop " + kind + " v");
    }

    @Test
    void aCycleThatTwoTransactionsCloseIsRefusedWhenItIsRead() {
        run(first, "create view a as select c from c");
        run(first, "create view b as select c from c");
        first.begin();
        run(first, "create or replace view a as select b from b");
        run(second, "create or replace view b as select a from a");
        first.commit();
        assertFails(ErrorCode.VIEW_CYCLE, () -> run(first, "select a from a"));
        run(first, "drop view a");
        run(first, "drop view b");
    }

    @Test
    void beginNeedsASessionWithNoOpenTransaction() {
        assertFails(ErrorCode.TRANSACTION_STATE, () -> database.execute("begin"));
        first.begin();
        assertFails(ErrorCode.TRANSACTION_STATE, first::begin);
        assertThat(first.inTransaction()).isTrue();
    }

    @Test
    @Timeout(60)
    void anAbandonedTransactionRefusesAllUntilItIsEnded() throws InterruptedException {
        Settings hasty = Settings.defaults().withTransactionTimeout(Duration.ofMillis(50));
        try (Database other = Database.open(folder.resolve("hasty"), hasty);
                Session session = other.session()) {
            session.begin();
            while (catchThrowable(() -> run(session, "select 1")) == null) {
                Thread.sleep(100);
            }
            assertFails(ErrorCode.TRANSACTION_EXPIRED, () -> run(session, "create collection c GreySet"));
            assertFails(ErrorCode.TRANSACTION_EXPIRED, session::commit);
            assertThat(run(session, "create collection c GreySet")).isEmpty();
            run(session, "drop collection c");
        }
    }
}
