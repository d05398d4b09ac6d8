package io.tilefuse.engine;

import io.tilefuse.api.support.Internal;
import io.tilefuse.api.support.PublicApi;
import io.tilefuse.engine.schedule.Scheduler;
import io.tilefuse.engine.statement.StatementLimits;
import io.tilefuse.engine.wire.Cluster;
import io.tilefuse.grammar.TextLimits;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * How much of the machine a {@link Database} uses, and what it lets one statement ask for. Immutable: each {@code with}
 * method gives a changed copy, or throws {@link IllegalArgumentException} for a value out of range.
 */
@PublicApi
public final class Settings {
    private static final long MOST_QUERY_BYTES = 512 << 20;

    /** One statement may scan an array once for each combination of arrays, which is cheap to allow for if it is small. */
    private static final long SMALL_SCAN_BYTES = 16 << 20;

    // What the stack of a statement's thread has room for.
    private static final int MOST_NESTING = 10_000;
    private static final int MOST_DEPTH = 100_000;

    private final Values values;

    /** Changed only before the settings that hold it are made, whose final field then publishes it. */
    private static final class Values implements Cloneable {
        final long heap = Runtime.getRuntime().maxMemory();
        int threads = Runtime.getRuntime().availableProcessors();
        long cacheBytes = heap / 3;
        long reuseBytes = heap / 12;
        double byteCost = 1;
        boolean oneStatement;
        long workBytes = heap / 3;
        long queryBytes = Math.min(MOST_QUERY_BYTES, heap / 8);
        int queueLength = 128;
        Duration transactionTimeout = Duration.ofMinutes(5);
        Optional<Duration> timeLimit = Optional.empty();
        // A text is held several times over while it is read, and a token with its nodes takes about 250 bytes.
        int maxQueryLength = (int) Math.min(TextLimits.DEFAULT.characters(), heap / 32);
        int maxTokens = (int) Math.min(TextLimits.DEFAULT.tokens(), heap / 1024);
        int maxNesting = TextLimits.DEFAULT.nesting();
        int maxDepth = TextLimits.DEFAULT.depth();
        long maxResultCells = 100_000_000_000L;
        Optional<Cluster> cluster = Optional.empty();
        long clusterMinBytes = 1 << 30;

        Values copy() {
            try {
                return (Values) clone();
            } catch (CloneNotSupportedException e) {
                throw new AssertionError(e);
            }
        }
    }

    private Settings(Values values) {
        this.values = values;
    }

    private Settings with(Consumer<Values> change) {
        Values copy = values.copy();
        change.accept(copy);
        return new Settings(copy);
    }

    private Settings with(String what, long value, long least, long most, Consumer<Values> change) {
        if (value < least || value > most) {
            throw new IllegalArgumentException(
                    what + (value < least ? " must be at least " + least : " must be at most " + most));
        }
        return with(change);
    }

    /** The values that each {@code with} method names. */
    public static Settings defaults() {
        return new Settings(new Values());
    }

    /** How many threads work on one query. By default, one for each processor. */
    public Settings withThreads(int count) {
        return with("the number of threads", count, 1, Integer.MAX_VALUE, copy -> copy.threads = count);
    }

    /** The size of the cache of decoded tiles. By default, a third of the heap. */
    public Settings withCacheBytes(long bytes) {
        return with("the size of the cache", bytes, 0, Long.MAX_VALUE, copy -> copy.cacheBytes = bytes);
    }

    /** The size of the cache of results, or 0 for none. By default, a twelfth of the heap. */
    public Settings withReuseBytes(long bytes) {
        return with("the memory for results", bytes, 0, Long.MAX_VALUE, copy -> copy.reuseBytes = bytes);
    }

    /** For a process that ends after one statement, and so would never read the tiles that a scan left in the cache. */
    @Internal
    public Settings forOneStatement() {
        return with(copy -> copy.oneStatement = true);
    }

    /** Makes stored cells seem so many times as costly to read, so that small arrays are cached as large ones would be. */
    Settings withByteCost(double factor) {
        return with(copy -> copy.byteCost = factor);
    }

    /** The memory that all running queries share. One that does not fit waits. By default, a third of the heap. */
    public Settings withWorkBytes(long bytes) {
        return with("the memory for all queries", bytes, 1, Long.MAX_VALUE, copy -> copy.workBytes = bytes);
    }

    /**
     * How much of its intermediate results a query keeps in memory. The rest goes to temporary files. By default, an
     * eighth of the heap, up to 512 MB.
     */
    public Settings withQueryBytes(long bytes) {
        return with("the memory for a query", bytes, 1, Long.MAX_VALUE, copy -> copy.queryBytes = bytes);
    }

    /** How many small queries, and how many large ones, may wait for memory before more get error 10052. By default, 128. */
    public Settings withQueueLength(int count) {
        return with("the length of the queue", count, 0, Integer.MAX_VALUE, copy -> copy.queueLength = count);
    }

    /** The longest that a statement may take, with the reading of its result. By default there is no limit. */
    public Settings withTimeLimit(Duration limit) {
        if (limit.isNegative() || limit.isZero()) {
            throw new IllegalArgumentException("a time limit must be more than zero");
        }
        return with(copy -> copy.timeLimit = Optional.of(limit));
    }

    /** How long a transaction may go without a statement before it is rolled back. By default, five minutes. */
    public Settings withTransactionTimeout(Duration timeout) {
        if (timeout.isNegative() || timeout.isZero()) {
            throw new IllegalArgumentException("a transaction's timeout must be more than zero");
        }
        return with(copy -> copy.transactionTimeout = timeout);
    }

    /** The most characters in a statement. By default, one for each 32 bytes of heap, up to 2^26. */
    public Settings withMaxQueryLength(int characters) {
        return with(
                "the limit on a query's length",
                characters,
                1,
                Integer.MAX_VALUE,
                copy -> copy.maxQueryLength = characters);
    }

    /** The most tokens in a statement, outside array literals. By default, one for each KB of heap, up to a million. */
    public Settings withMaxTokens(int count) {
        return with("the limit on tokens", count, 1, Integer.MAX_VALUE, copy -> copy.maxTokens = count);
    }

    /** The most levels of brackets, calls and constructors within each other: 1,000 by default, and 10,000 at most. */
    public Settings withMaxNesting(int levels) {
        return with("the limit on nesting", levels, 1, MOST_NESTING, copy -> copy.maxNesting = levels);
    }

    /** The longest chain of operations that each use the one before: 10,000 by default, and 100,000 at most. */
    public Settings withMaxDepth(int operations) {
        return with(
                "the limit on a chain of operations", operations, 1, MOST_DEPTH, copy -> copy.maxDepth = operations);
    }

    /** The most cells in an array that a statement gives, encodes or sorts. By default, 10^11. */
    public Settings withMaxResultCells(long cells) {
        return with("the limit on a result's cells", cells, 1, Long.MAX_VALUE, copy -> copy.maxResultCells = cells);
    }

    /** Where large queries run. It is of use with PostgreSQL: the tiles of a folder have to travel with the tasks. */
    @Internal
    public Settings withCluster(Cluster cluster) {
        return with(copy -> copy.cluster = Optional.of(cluster));
    }

    /** A query that reads fewer stored bytes than this does not go to the cluster. By default, 1 GiB. */
    @Internal
    public Settings withClusterMinBytes(long bytes) {
        return with("the least size for the cluster", bytes, 0, Long.MAX_VALUE, copy -> copy.clusterMinBytes = bytes);
    }

    @Internal
    public Optional<Cluster> cluster() {
        return values.cluster;
    }

    @Internal
    public long clusterMinBytes() {
        return values.clusterMinBytes;
    }

    @Internal
    public int threads() {
        return values.threads;
    }

    @Internal
    public long cacheBytes() {
        return values.cacheBytes;
    }

    @Internal
    public long reuseBytes() {
        return values.reuseBytes;
    }

    double byteCost() {
        return values.byteCost;
    }

    @Internal
    public long workBytes() {
        return values.workBytes;
    }

    @Internal
    public long queryBytes() {
        return values.queryBytes;
    }

    @Internal
    public int queueLength() {
        return values.queueLength;
    }

    @Internal
    public Optional<Duration> timeLimit() {
        return values.timeLimit;
    }

    @Internal
    public Duration transactionTimeout() {
        return values.transactionTimeout;
    }

    @Internal
    public int maxQueryLength() {
        return values.maxQueryLength;
    }

    @Internal
    public int maxTokens() {
        return values.maxTokens;
    }

    @Internal
    public int maxNesting() {
        return values.maxNesting;
    }

    @Internal
    public int maxDepth() {
        return values.maxDepth;
    }

    @Internal
    public long maxResultCells() {
        return values.maxResultCells;
    }

    Scheduler.Limits schedulerLimits() {
        return new Scheduler.Limits(threads(), workBytes(), queueLength(), timeLimit());
    }

    StatementLimits statementLimits() {
        long mostCachedScan = values.oneStatement ? Math.min(SMALL_SCAN_BYTES, cacheBytes()) : cacheBytes();
        return new StatementLimits(textLimits(), queryBytes(), maxResultCells(), mostCachedScan, reuseBytes() > 0);
    }

    @Internal
    public TextLimits textLimits() {
        return new TextLimits(maxQueryLength(), maxTokens(), maxNesting(), maxDepth());
    }
}
