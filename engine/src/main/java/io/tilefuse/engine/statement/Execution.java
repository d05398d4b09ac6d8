package io.tilefuse.engine.statement;

import io.tilefuse.api.ArrayPart;
import io.tilefuse.api.CubeOptions;
import io.tilefuse.api.Description;
import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.FileDescription;
import io.tilefuse.api.Pipe;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import io.tilefuse.engine.describe.Descriptions;
import io.tilefuse.engine.reuse.ResultCache;
import io.tilefuse.engine.schedule.Ticket;
import io.tilefuse.engine.schedule.Workers;
import io.tilefuse.engine.session.Scope;
import io.tilefuse.engine.task.Observer;
import io.tilefuse.engine.task.Offload;
import io.tilefuse.engine.task.Resources;
import io.tilefuse.grammar.Rasql;
import io.tilefuse.grammar.TextLimits;
import io.tilefuse.grammar.syntax.Statement;
import io.tilefuse.grammar.syntax.SyntaxTrees;
import io.tilefuse.jit.Kernels;
import io.tilefuse.model.array.ArraySource;
import io.tilefuse.storage.Claim;
import io.tilefuse.storage.contract.Change;
import io.tilefuse.storage.contract.Snapshot;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** One statement on its way: the snapshot that it reads, and what it has open. It ends when its result is closed. */
public final class Execution implements AutoCloseable {
    private static final int SHORT_TEXT = 4096;

    private final Request request;
    private final Optional<Statement> tree;
    private final Scope scope;
    private final DeepStack deepStack;
    private final Scratch scratch;
    private final FileSources sources;
    private final Snapshot snapshot;
    private final Resources resources;
    private final Ticket ticket;
    private final TextLimits textLimits;
    private final Queue<Pipe> streams = new ConcurrentLinkedQueue<>();

    /** @param tree the statement, if it is not to be parsed from the request's text */
    public Execution(
            Request request,
            Optional<Statement> tree,
            Scope scope,
            DeepStack deepStack,
            Workers workers,
            Kernels kernels,
            ResultCache results,
            Optional<Offload> offload,
            StatementLimits limits) {
        Scratch files = new Scratch(request.fileAccess());
        this.request = request;
        this.tree = tree;
        this.scope = scope;
        this.deepStack = deepStack;
        this.scratch = files;
        this.ticket = workers.ticket();
        this.textLimits = limits.text();
        this.resources = new Resources(
                workers,
                kernels,
                request.engine(),
                limits.queryBytes(),
                limits.maxResultCells(),
                limits.mostCachedScan(),
                files::spill,
                Observer.NONE,
                request.reuse() && limits.mayReuse() ? Optional.of(results) : Optional.empty(),
                offload.map(cluster -> cluster.within(FileSources.accessToLinks(request))));
        this.sources = new FileSources(request, resources);
        try {
            this.snapshot = scope.snapshot();
        } catch (RuntimeException catalogIsDown) {
            ticket.close();
            throw catalogIsDown;
        }
    }

    Scope scope() {
        return scope;
    }

    TextLimits textLimits() {
        return textLimits;
    }

    public Snapshot snapshot() {
        return snapshot;
    }

    public Resources resources() {
        return resources;
    }

    /** The syntax tree of what is to be run. */
    public Statement statement() {
        Statement given = tree.orElseGet(this::parse);
        return request.export()
                .<Statement>map(format -> SyntaxTrees.encoded(given, format))
                .orElse(given);
    }

    Optional<ArrayPart> wantedPart() {
        return request.part();
    }

    /** What a plan for this request is kept under, whether or not its arrays are {@linkplain ArraySource#forMaps for maps}. */
    public PlanCache.PlanKey planKey(boolean map) {
        return new PlanCache.PlanKey(request.text(), tree, request.export(), request.optimized(), map);
    }

    private Statement parse() {
        return read(limits ->
                Rasql.parse(request.text(), name -> snapshot.structType(name).isPresent(), limits));
    }

    /** Reading a long text takes memory, so it waits for that as a plan does. */
    <T> T read(Function<TextLimits, T> parser) {
        int length = request.text().length();
        if (length > SHORT_TEXT && length <= textLimits.characters()) {
            ticket.reserve(textLimits.bytesToRead(length), length);
        }
        T parsed = parser.apply(textLimits);
        ticket.release();
        return parsed;
    }

    /** Whether what has been bound so far rests on the text and the snapshot alone: on no argument, file or spool. */
    public boolean isSelfContained() {
        return request.arguments().isEmpty() && scratch.isEmpty() && sources.isEmpty();
    }

    /** Whether it has read a file that is named in {@code decode}, of which no version is known. */
    public boolean hasUnversionedInput() {
        return scratch.hasNamedFiles();
    }

    /** Whether it reads a linked array, whose version stays the same when a file changes. */
    public boolean readsLinks() {
        return sources.hasLinks();
    }

    /** The variables of files, as its request may read them. */
    public List<FileDescription> describe(CubeOptions files) {
        return sources.describe(files, snapshot);
    }

    /** A view, whose query is bound but not run. */
    public Description describeView(String name, int mostArrays) {
        Statement.Select all = SyntaxTrees.selectAll(name);
        Combinations arrays = combinations(all);
        return Descriptions.ofView(
                name,
                snapshot.view(name).orElse(""),
                arrays.count(),
                IntStream.range(0, Math.min(mostArrays, arrays.count()))
                        .mapToObj(n -> arrays.planner(n).viewOutline(all.result()))
                        .toList());
    }

    /** What the statement reads and computes with. */
    Evaluator reader(Observer observer) {
        return new Evaluator(request, snapshot, scratch, sources, resources.observedBy(observer));
    }

    /** The arrays of a query's {@code from} clause, to be read. */
    public Combinations combinations(Statement.Select select) {
        return new Combinations(reader(Observer.NONE), select.from(), select.lets());
    }

    /** Does some writes as one change, as {@link Scope#write} does. */
    <T> T write(Claim claim, BiFunction<Change, Evaluator, T> work) {
        if (request.readOnly()) {
            throw ErrorCode.READ_ONLY
                    .error("this request may only read")
                    .advise("Turn read-only off or, over HTTP, send a statement that writes with POST.");
        }
        T outcome = scope.write(claim, ticket::throwIfStopped, change -> {
            T done = work.apply(
                    change, new Evaluator(request, change.base(), scratch, sources, resources.withoutReuse()));
            ticket.throwIfStopped();
            ticket.release(); // whoever has the turn to commit may be waiting for this memory
            return done;
        });
        ticket.committed();
        return outcome;
    }

    /** Begins or ends a transaction. Once that has happened, it is too late to cancel. */
    Result control(Consumer<Scope> step) {
        step.accept(scope);
        ticket.committed();
        return new UpdateResult(0);
    }

    /** Does work that may recurse over the statement, and shows the statement in any mistake that it finds. */
    public <T> T attempt(Supplier<T> work) {
        ticket.throwIfStopped();
        try {
            return ticket.await(deepStack.start(() -> attemptHere(work)));
        } catch (RasqlException mistake) {
            mistake.fillInStackTrace(); // The caller wants to see its own call, not the other thread's.
            throw mistake;
        }
    }

    /** The same on this thread, for work that does not recurse. */
    @SuppressWarnings("try") // The call works by being open.
    public <T> T attemptHere(Supplier<T> work) {
        try (Ticket.Call call = ticket.enter()) {
            return work.get();
        } catch (RasqlException mistake) {
            throw mistake.quoting(request.text());
        }
    }

    /** Writes a part of the result. */
    interface Sending {
        void run() throws IOException;
    }

    /** Computes and sends an element, on this thread. */
    @SuppressWarnings("try")
    void send(Sending work) throws IOException {
        try (Ticket.Call call = ticket.enter()) {
            work.run();
            ticket.delivered();
        } catch (RasqlException mistake) {
            throw mistake.quoting(request.text());
        }
    }

    /** Has an element's stream end with the statement, or its thread would wait for ever for a reader who has left. */
    InputStream closeAtEnd(Pipe stream) {
        streams.removeIf(Pipe::isClosed);
        streams.add(stream);
        return stream;
    }

    @Override
    public void close() {
        ticket.close();
        streams.forEach(Pipe::close);
        sources.close();
        scratch.close();
        snapshot.close();
    }
}
