package io.tilefuse.engine;

import io.tilefuse.api.CheckReport;
import io.tilefuse.api.Control;
import io.tilefuse.api.Description;
import io.tilefuse.api.Element;
import io.tilefuse.api.Engine;
import io.tilefuse.api.Import;
import io.tilefuse.api.ImportReport;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import io.tilefuse.api.Session;
import io.tilefuse.engine.describe.Descriptions;
import io.tilefuse.engine.explain.PlanOutline;
import io.tilefuse.engine.reuse.ResultCache;
import io.tilefuse.engine.schedule.Scheduler;
import io.tilefuse.engine.schedule.Threads;
import io.tilefuse.engine.schedule.Workers;
import io.tilefuse.engine.session.AutoCommit;
import io.tilefuse.engine.session.EmbeddedSession;
import io.tilefuse.engine.session.Scope;
import io.tilefuse.engine.session.SessionScope;
import io.tilefuse.engine.statement.DeepStack;
import io.tilefuse.engine.statement.Execution;
import io.tilefuse.engine.statement.Explanation;
import io.tilefuse.engine.statement.Imports;
import io.tilefuse.engine.statement.Statements;
import io.tilefuse.engine.task.Offload;
import io.tilefuse.engine.view.ArrayViews;
import io.tilefuse.grammar.syntax.Statement;
import io.tilefuse.jit.Kernels;
import io.tilefuse.model.ErrorCode;
import io.tilefuse.model.Internal;
import io.tilefuse.model.PublicApi;
import io.tilefuse.storage.Claim;
import io.tilefuse.storage.Location;
import io.tilefuse.storage.Snapshot;
import io.tilefuse.storage.Store;
import io.tilefuse.storage.StoreAddress;
import io.tilefuse.storage.StoreSize;
import io.tilefuse.storage.backup.BackupFormat;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.UnaryOperator;

/**
 * A database in a folder or in PostgreSQL, run inside this process. Any number of threads may use it at once.
 *
 * <pre>{@code
 * try (Database database = Database.open(Path.of("scenes"));
 *         Result result = database.execute("select avg_cells(s.nir) from scenes as s")) {
 *     result.forEach(element -> System.out.println(element.doubleValue()));
 * }
 * }</pre>
 */
@PublicApi
public final class Database implements AutoCloseable {
    private static final Duration LOCK_WAIT = Duration.ofSeconds(30);

    private static final int MOST_DESCRIBED = 100;
    private static final List<Request> WARM_UP = List.of(
            Request.of("select encode(marray x in [0:9,0:9] values (char)(x[0] * x[1] > 5), \"png\")"),
            Request.of("select add_cells(scale(<[0:3] 1f,2f,3f,4f>, [0:99]) * 2f > 3f) / 2")
                    .withEngine(Engine.BYTECODE));

    private final Store store;
    private final Settings settings;
    private final Threads threads;
    private final Scheduler scheduler;
    private final ResultCache results;
    private final Optional<Offload> offload;
    private final Kernels kernels = new Kernels();
    private final DeepStack deepStack = new DeepStack();
    private final ScheduledExecutorService timer = SessionScope.newTimer();

    private Database(Store store, Settings settings) {
        this.store = store;
        this.settings = settings;
        this.threads = new Threads(settings.threads());
        this.scheduler = new Scheduler(settings);
        this.results = new ResultCache(settings.reuseBytes(), settings.byteCost());
        this.offload =
                settings.cluster().map(cluster -> new Offload(cluster, settings.clusterMinBytes(), store::stores));
    }

    /** Opens the database in a folder, or creates it. If another process has it, this waits up to 30 seconds. */
    public static Database open(Path folder) {
        return open(folder, Settings.defaults());
    }

    /** The same, with other settings than the defaults. */
    public static Database open(Path folder, Settings settings) {
        return open(Location.of(folder), settings);
    }

    /** Opens or creates a database by a {@code jdbc:postgresql:} URL or by a folder's path, as {@code --db} does. */
    public static Database open(String location, Settings settings) {
        return open(Location.parse(location), settings);
    }

    /** Opens a database, or creates it. Any number of processes may have one in PostgreSQL open. */
    @Internal
    public static Database open(Location location, Settings settings) {
        return new Database(Store.open(location, settings.cacheBytes(), LOCK_WAIT), settings);
    }

    @Internal
    public Settings settings() {
        return settings;
    }

    /** Whether there is a database, so that opening it would not create one. */
    @Internal
    public static boolean exists(Location location) {
        return Store.exists(location);
    }

    /** Whether a file begins as a {@link #backup} does. */
    @Internal
    public static boolean isBackup(Path file) throws IOException {
        return BackupFormat.isBackup(file);
    }

    /** The version of Tilefuse. */
    public static String version() {
        return Objects.requireNonNullElse(Database.class.getPackage().getImplementationVersion(), "(development)");
    }

    /** Runs a statement with the arguments that {@link Request#of} takes. */
    public Result execute(String statement, Object... arguments) {
        return execute(Request.of(statement, arguments));
    }

    /**
     * Runs a statement. One that writes has done so, durably, when this returns; one that fails has changed nothing.
     *
     * @throws RasqlException if the statement or its data are wrong
     */
    public Result execute(Request request) {
        return execute(request, new AutoCommit(store));
    }

    private Execution start(Request request) {
        return start(request, new AutoCommit(store));
    }

    private Execution start(Request request, Scope scope) {
        return new Execution(
                request,
                scope,
                deepStack,
                new Workers(threads, scheduler.start(request)),
                kernels,
                results,
                offload,
                settings);
    }

    private Result execute(Request request, Scope scope) {
        Execution execution = start(request, scope);
        boolean beingRead = false;
        try {
            Result result = execution.attempt(() -> new Statements(execution).run());
            beingRead = result.kind() == Result.Kind.RETRIEVAL;
            return result;
        } finally {
            if (!beingRead) {
                execution.close();
            }
        }
    }

    /**
     * Makes files into an array, or joins them to the one that the collection has. It happens durably, or not at all.
     *
     * @throws RasqlException if a file is damaged or does not fit the others
     */
    public ImportReport importFiles(Import files) {
        return importFiles(files, UnaryOperator.identity());
    }

    /** The same, while another thread may follow and stop it. */
    public ImportReport importFiles(Import files, Control control) {
        return importFiles(files, request -> request.withControl(control));
    }

    /** Imports with options, which give it a control, a time limit, an id or an owner as they would a statement. */
    @Internal
    public ImportReport importFiles(Import files, UnaryOperator<Request> options) {
        Request request = options.apply(Request.of("import " + files.collection()));
        try (Execution execution = start(request)) {
            return execution.attempt(() -> Imports.run(execution, files));
        }
    }

    /** What {@code explain} says of the request's {@code select}. To analyze it is to run it, and discard its result. */
    @Internal
    public PlanOutline explain(Request request, boolean analyze) {
        try (Execution execution = start(request)) {
            return execution.attempt(() -> Explanation.of(execution, new Statement.Explain(analyze, execution.parse()))
                    .outline());
        }
    }

    /** Every collection, by name, with its first array. */
    public List<Description> collections() {
        scheduler.requireOpen();
        try (Snapshot snapshot = store.snapshot()) {
            return snapshot.collectionNames().stream()
                    .map(name -> Descriptions.of(snapshot.collection(name), 1))
                    .toList();
        }
    }

    /** A collection, with its first hundred arrays. */
    public Description describe(String collection) {
        scheduler.requireOpen();
        try (Snapshot snapshot = store.snapshot()) {
            return Descriptions.of(snapshot.collection(collection), MOST_DESCRIBED);
        }
    }

    /** A line of statements that can be grouped into transactions. It costs nothing while none is open. */
    public Session session() {
        scheduler.requireOpen();
        return new EmbeddedSession(this::execute, new SessionScope(store, settings.transactionTimeout(), timer));
    }

    /** A new opener of views, with a cache of bound queries of its own. */
    @Internal
    public ArrayViews newArrayViews() {
        return new ArrayViews(this::start);
    }

    /** A few texts by name that belong to no array, such as a server's users. Reading them is cheap. */
    @Internal
    public SortedMap<String, String> registry() {
        return store.registry();
    }

    /** Sets an entry of the {@link #registry} durably, or removes it. */
    @Internal
    public void register(String key, Optional<String> value) {
        store.write(Claim.NOTHING, () -> {}, change -> {
            change.register(key, value);
            return key;
        });
    }

    /** Writes the latest version as a backup, in bounded memory, and leaves the stream open. Statements go on meanwhile. */
    public void backup(OutputStream out, Control control) throws IOException {
        scheduler.requireOpen();
        store.backup(out, () -> obey(control));
    }

    /** Fills this database, which must be empty, from a backup. If that is damaged or cut off, the database stays empty. */
    public void restore(InputStream backup) {
        scheduler.requireOpen();
        store.restore(backup);
    }

    /** Reads every tile and index page from the disk, and reports what is damaged. Statements go on meanwhile. */
    public CheckReport check(Control control) {
        scheduler.requireOpen();
        return store.check(() -> obey(control));
    }

    private static void obey(Control control) {
        if (control.isCancelled()) {
            throw ErrorCode.CANCELLED.error("the request was cancelled");
        }
    }

    /** Gives a database's free space back to the file system. It must not be open, and needs room for a copy. */
    public static void compact(Path folder) {
        compact(Location.of(folder));
    }

    @Internal
    public static void compact(Location location) {
        Store.compact(location, LOCK_WAIT);
    }

    /** The stores in PostgreSQL over which tiles are dealt, by number. A folder has none. */
    @Internal
    public List<StoreAddress> stores() {
        return store.stores();
    }

    /** Deals new tiles over one more store. If it is a store of this database already, this notes its new URL. */
    @Internal
    public StoreAddress addStore(Location location) {
        return store.addStore(location);
    }

    /** Takes a store over from the catalog of which this one is a restored copy. That one can then only read it. */
    @Internal
    public StoreAddress attachStore(Location location) {
        return store.attachStore(location);
    }

    @Internal
    public StoreSize sizeOf(StoreAddress address) {
        return store.sizeOf(address);
    }

    /** The statements whose results are not yet closed, the oldest first. */
    @Internal
    public List<RunningQuery> running() {
        return scheduler.running();
    }

    /** Stops the running statements that have this id, and says whether there was one. */
    @Internal
    public boolean cancel(String id) {
        List<RunningQuery> named =
                running().stream().filter(query -> query.id().equals(id)).toList();
        named.forEach(RunningQuery::cancel);
        return !named.isEmpty();
    }

    @Internal
    public Load load() {
        return scheduler.load();
    }

    @Internal
    public ReuseFigures reuse() {
        return results.figures();
    }

    /** Runs a few small queries, so that the first real one does not wait for the parser or the Vector API to load. */
    public void warmUp() {
        for (Request query : WARM_UP) {
            try (Result result = execute(query)) {
                result.forEach(Element::bytes);
            }
        }
    }

    Kernels kernels() {
        return kernels;
    }

    /**
     * Cancels the statements that are still open, and lets go of the database. Using it afterwards throws an
     * {@link IllegalStateException}.
     */
    @Override
    public void close() {
        scheduler.close();
        timer.shutdownNow();
        deepStack.close();
        threads.close();
        kernels.close();
        store.close();
    }
}
