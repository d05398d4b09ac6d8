package io.tilefuse.api;

import io.tilefuse.api.support.Internal;
import io.tilefuse.api.support.PublicApi;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A statement and how to run it. Immutable: each {@code with} method gives a changed copy. */
@PublicApi
public final class Request {
    private final Options options;

    /** Changed only before the request that holds it is made, whose final field then publishes it. */
    private static final class Options implements Cloneable {
        String text = "";
        List<Argument> arguments = List.of();
        Engine engine = Engine.AUTO;
        boolean optimized = true;
        boolean reuse = true;
        boolean readOnly;
        boolean formatted;
        Optional<ExportFormat> export = Optional.empty();
        Optional<ArrayPart> part = Optional.empty();
        Optional<FileAccess> fileAccess = Optional.empty();
        Optional<Control> control = Optional.empty();
        Optional<Duration> timeLimit = Optional.empty();
        Optional<String> id = Optional.empty();
        String owner = "";

        Options copy() {
            try {
                return (Options) clone();
            } catch (CloneNotSupportedException e) {
                throw new AssertionError(e);
            }
        }
    }

    private Request(Options options, Consumer<Options> change) {
        change.accept(options);
        this.options = options;
    }

    private Request with(Consumer<Options> change) {
        return new Request(options.copy(), change);
    }

    /**
     * One rasql statement, which may write to the database, and reads no file but its arguments.
     *
     * <p>The arguments stand for {@code $1}, {@code $2} and so on, and are never parsed as rasql. Each is a number, a
     * {@code Boolean}, a {@code String}, a date or time of {@code java.time}, {@link Cells} or an {@link Upload}. A
     * {@code Path}, a {@code byte[]} or an {@code InputStream} is a file, for {@code decode}. Files must stay as they
     * are until the result is closed.
     *
     * @throws IllegalArgumentException for any other argument
     */
    public static Request of(String text, Object... arguments) {
        return new Request(new Options(), first -> {
            first.text = Objects.requireNonNull(text);
            first.arguments = Stream.of(arguments).map(Argument::of).toList();
        });
    }

    /** Another statement, run in the same way. */
    @Internal
    public Request withText(String statement) {
        return with(copy -> copy.text = statement);
    }

    /** Binds {@code $1}, {@code $2} and so on. Uploads must stay readable until the result is closed. */
    @Internal
    public Request withArguments(List<? extends Argument> arguments) {
        return with(copy -> copy.arguments = List.copyOf(arguments));
    }

    /** Chooses how cells are computed. By default, {@link Engine#AUTO}. */
    public Request withEngine(Engine chosen) {
        return with(copy -> copy.engine = chosen);
    }

    /** With false, nothing is rewritten or fused: each operator is a stage of its own. The answer is the same. */
    @Internal
    public Request withOptimizer(boolean on) {
        return with(copy -> copy.optimized = on);
    }

    /** With false, the statement neither reads the cache of results nor fills it. Tiles and kernels are still cached. */
    public Request withReuse(boolean on) {
        return with(copy -> copy.reuse = on);
    }

    /** With true, a statement that would write is refused with error 803. */
    public Request withReadOnly(boolean on) {
        return with(copy -> copy.readOnly = on);
    }

    /** With true, arrays will be read only by {@link Element#writeFormatted}, which a server must know early. */
    @Internal
    public Request withFormatted(boolean on) {
        return with(copy -> copy.formatted = on);
    }

    /** The statement must be a {@code select}, and is run with {@code encode} around its result unless it has one there. */
    @Internal
    public Request withExport(ExportFormat format) {
        return with(copy -> copy.export = Optional.of(format));
    }

    /** A {@code select} gives only this much of its arrays. Any other statement runs as ever. */
    @Internal
    public Request withPart(ArrayPart wanted) {
        return with(copy -> copy.part = Optional.of(wanted));
    }

    /**
     * Says which files the statement may read: in its {@code from} clause, through linked collections, and by the
     * {@code filePaths} option of {@code decode}. Without this it reads linked collections, and can name no file.
     */
    public Request withFileAccess(FileAccess access) {
        return with(copy -> copy.fileAccess = Optional.of(access));
    }

    /** Lets another thread follow the statement, and stop it with {@link RasqlException#CANCELLED}. */
    public Request withControl(Control control) {
        return with(copy -> copy.control = Optional.of(control));
    }

    /**
     * Stops the statement with {@link RasqlException#TIME_LIMIT} after this long, which includes waiting for memory and
     * reading the result. It cannot lengthen the database's own limit.
     */
    public Request withTimeLimit(Duration limit) {
        if (limit.isNegative() || limit.isZero()) {
            throw new IllegalArgumentException("a time limit must be more than zero");
        }
        return with(copy -> copy.timeLimit = Optional.of(limit));
    }

    /** The name under which the statement is listed and cancelled. Without one it gets a number. */
    @Internal
    public Request withId(String id) {
        return with(copy -> copy.id = Optional.of(id));
    }

    /** Says whose statement this is, for the list of running ones. */
    @Internal
    public Request withOwner(String owner) {
        return with(copy -> copy.owner = owner);
    }

    /** The statement. */
    public String text() {
        return options.text;
    }

    @Internal
    public List<Argument> arguments() {
        return options.arguments;
    }

    @Internal
    public Engine engine() {
        return options.engine;
    }

    @Internal
    public boolean optimized() {
        return options.optimized;
    }

    @Internal
    public boolean reuse() {
        return options.reuse;
    }

    @Internal
    public boolean readOnly() {
        return options.readOnly;
    }

    @Internal
    public boolean formatted() {
        return options.formatted;
    }

    @Internal
    public Optional<ExportFormat> export() {
        return options.export;
    }

    @Internal
    public Optional<ArrayPart> part() {
        return options.part;
    }

    @Internal
    public FileAccess fileAccess() {
        return options.fileAccess.orElseGet(FileAccess::none);
    }

    @Internal
    public boolean hasFileAccess() {
        return options.fileAccess.isPresent();
    }

    @Internal
    public Optional<Control> control() {
        return options.control;
    }

    @Internal
    public Optional<Duration> timeLimit() {
        return options.timeLimit;
    }

    @Internal
    public Optional<String> id() {
        return options.id;
    }

    /** Empty if none was given. */
    @Internal
    public String owner() {
        return options.owner;
    }
}
