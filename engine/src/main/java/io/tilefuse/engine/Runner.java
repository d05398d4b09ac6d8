package io.tilefuse.engine;

import io.tilefuse.api.CubeOptions;
import io.tilefuse.api.Description;
import io.tilefuse.api.Element;
import io.tilefuse.api.Engine;
import io.tilefuse.api.FileAccess;
import io.tilefuse.api.FileDescription;
import io.tilefuse.api.Import;
import io.tilefuse.api.ImportReport;
import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import io.tilefuse.api.Session;
import io.tilefuse.api.support.Internal;
import io.tilefuse.binder.contract.Answer;
import io.tilefuse.engine.explain.PlanOutline;
import io.tilefuse.engine.reuse.ResultCache;
import io.tilefuse.engine.reuse.ReuseFigures;
import io.tilefuse.engine.schedule.Load;
import io.tilefuse.engine.schedule.RunningQuery;
import io.tilefuse.engine.schedule.Scheduler;
import io.tilefuse.engine.schedule.WorkerPool;
import io.tilefuse.engine.schedule.Workers;
import io.tilefuse.engine.session.AutoCommitScope;
import io.tilefuse.engine.session.EmbeddedSession;
import io.tilefuse.engine.session.NoDatabase;
import io.tilefuse.engine.session.Scope;
import io.tilefuse.engine.session.SessionScope;
import io.tilefuse.engine.statement.DeepStack;
import io.tilefuse.engine.statement.Execution;
import io.tilefuse.engine.statement.Explanation;
import io.tilefuse.engine.statement.ForeignStatement;
import io.tilefuse.engine.statement.Imports;
import io.tilefuse.engine.statement.PlanCache;
import io.tilefuse.engine.statement.Statements;
import io.tilefuse.engine.task.Offload;
import io.tilefuse.engine.view.ArrayViews;
import io.tilefuse.grammar.syntax.Statement;
import io.tilefuse.jit.Kernels;
import io.tilefuse.storage.Store;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** Starts a database's statements, and owns what they share: threads, the scheduler, kernels and cached results. */
@Internal
public final class Runner {
    private static final List<Request> WARM_UP = List.of(
            Request.of("select encode(marray x in [0:9,0:9] values (char)(x[0] * x[1] > 5), \"png\")"),
            Request.of("select add_cells(scale(<[0:3] 1f,2f,3f,4f>, [0:99]) * 2f > 3f) / 2")
                    .withEngine(Engine.BYTECODE));

    private final Optional<Store> store;
    private final Settings settings;
    private final WorkerPool threads;
    private final Scheduler scheduler;
    private final ResultCache results;
    private final Optional<Offload> offload;
    private final Kernels kernels = new Kernels();
    private final PlanCache<Answer> plans = new PlanCache<>();
    private final DeepStack deepStack = new DeepStack();
    private final ScheduledExecutorService timer = SessionScope.newTimer();

    /** @param store is absent if there are only files to query */
    Runner(Optional<Store> store, Settings settings) {
        this.store = store;
        this.settings = settings;
        this.threads = new WorkerPool(settings.threads());
        this.scheduler = new Scheduler(settings.schedulerLimits());
        this.results = new ResultCache(settings.reuseBytes(), settings.byteCost());
        this.offload = settings.cluster()
                .map(cluster -> new Offload(
                        cluster,
                        settings.clusterMinBytes(),
                        () -> store.map(Store::stores).orElse(List.of())));
    }

    Result execute(Request request) {
        return run(start(request));
    }

    /** Runs a syntax tree. The request's text is what the statement is listed as, and what places in the tree refer to. */
    public Result execute(Request request, Statement tree) {
        return run(start(request, Optional.of(tree)));
    }

    /** Starts a statement in another language, which is the request's text. The caller translates it, and closes it. */
    public ForeignStatement open(Request request) {
        return new ForeignStatement(start(request), plans);
    }

    Session session() {
        requireOpen();
        BiFunction<Request, Scope, Result> executor = (request, scope) -> run(start(request, Optional.empty(), scope));
        return store.<Session>map(open ->
                        new EmbeddedSession(executor, new SessionScope(open, settings.transactionTimeout(), timer)))
                .orElseGet(() -> new NoDatabase().session(executor));
    }

    private Result run(Execution execution) {
        boolean beingRead = false;
        try {
            Result result = execution.attempt(() -> new Statements(execution, plans).run());
            beingRead = result.kind() == Result.Kind.RETRIEVAL;
            return result;
        } finally {
            if (!beingRead) {
                execution.close();
            }
        }
    }

    /** Imports with options, which give it a control, a time limit, an id, an owner or a limit on files as they would a statement. */
    public ImportReport importFiles(Import files, UnaryOperator<Request> options) {
        Request request =
                options.apply(Request.of("import " + files.collection()).withFileAccess(FileAccess.any()));
        try (Execution execution = start(request)) {
            return execution.attempt(() -> Imports.run(execution, files));
        }
    }

    /** The variables of files. The request says what may be read, and what to list the work as. */
    public List<FileDescription> describe(Request request, CubeOptions files) {
        try (Execution execution = start(request)) {
            return execution.attempt(() -> execution.describe(files));
        }
    }

    Description describeView(Request request, String name, int mostArrays) {
        try (Execution execution = start(request)) {
            return execution.attempt(() -> execution.describeView(name, mostArrays));
        }
    }

    /** What {@code explain} says of the request's {@code select}. To analyze it is to run it, and discard its result. */
    public PlanOutline explain(Request request, boolean analyze) {
        try (Execution execution = start(request)) {
            return execution.attempt(
                    () -> Explanation.of(execution, new Statement.Explain(analyze, execution.statement()))
                            .outline());
        }
    }

    /** A new opener of views, with a cache of bound queries of its own. */
    public ArrayViews newArrayViews() {
        return new ArrayViews(this::start);
    }

    private Execution start(Request request) {
        return start(request, Optional.empty());
    }

    private Execution start(Request request, Optional<Statement> tree) {
        return start(request, tree, store.<Scope>map(AutoCommitScope::new).orElseGet(NoDatabase::new));
    }

    private Execution start(Request request, Optional<Statement> tree, Scope scope) {
        return new Execution(
                store.isPresent() || request.hasFileAccess() ? request : request.withFileAccess(FileAccess.any()),
                tree,
                scope,
                deepStack,
                new Workers(threads, scheduler.start(request)),
                kernels,
                results,
                offload,
                settings.statementLimits());
    }

    /** The statements whose results are not yet closed, the oldest first. */
    public List<RunningQuery> running() {
        return scheduler.running();
    }

    /** Stops the running statements that have this id, and says whether there was one. */
    public boolean cancel(String id) {
        List<RunningQuery> named =
                running().stream().filter(query -> query.id().equals(id)).toList();
        named.forEach(RunningQuery::cancel);
        return !named.isEmpty();
    }

    public Load load() {
        return scheduler.load();
    }

    /** How many stored tiles have been read, not counting those that were in the cache. */
    public long tilesRead() {
        return store.map(Store::tilesRead).orElse(0L);
    }

    public ReuseFigures reuse() {
        return results.figures();
    }

    public Settings settings() {
        return settings;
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

    void requireOpen() {
        scheduler.requireOpen();
    }

    void close() {
        scheduler.close();
        timer.shutdownNow();
        deepStack.close();
        threads.close();
        kernels.close();
    }
}
