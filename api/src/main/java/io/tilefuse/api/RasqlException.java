package io.tilefuse.api;

import io.tilefuse.api.support.Credentials;
import io.tilefuse.api.support.Internal;
import io.tilefuse.api.support.Position;
import io.tilefuse.api.support.PublicApi;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A mistake in a statement or in the data sent with it. The message says where, what, and what to do next. */
@PublicApi
public final class RasqlException extends TilefuseException {
    /** The statement names a collection that does not exist. */
    public static final int UNKNOWN_COLLECTION = 355;

    /** There is a collection of that name already. */
    public static final int COLLECTION_EXISTS = 955;

    /** Another transaction wrote first. This one has been rolled back, and can be run again. */
    public static final int CONFLICT = 10040;

    /** The statement was cancelled, or its result or database was closed. */
    public static final int CANCELLED = 10050;

    /** The statement ran past its time limit. */
    public static final int TIME_LIMIT = 10051;

    /** The database has no memory free, and its queue is full. Try again later. */
    public static final int BUSY = 10052;

    private static final long serialVersionUID = 1;
    private static final int EXCERPT_MARGIN = 60;

    private static final Pattern MESSAGE = Pattern.compile(
            "error (\\d{1,9})(?: at line (\\d{1,9}), column (\\d{1,9}))?: ([^\\n]*)(\\n[^\\n]*\\n +\\^)?(?:\\n  )?(.*)",
            Pattern.DOTALL);

    private final int number;
    private final String problem;
    private final String advice;
    private final @Nullable Position position;
    private final String excerpt;

    @Internal
    public RasqlException(int number, String problem) {
        this(number, problem, "", null, "");
    }

    private RasqlException(int number, String problem, String advice, @Nullable Position position, String excerpt) {
        super(null, null);
        this.number = number;
        this.problem = Credentials.hiddenIn(problem);
        this.advice = advice;
        this.position = position;
        this.excerpt = excerpt;
    }

    /** The error that has this {@linkplain #getMessage message}, which is how a server sends one. */
    @Internal
    public static Optional<RasqlException> parse(String message) {
        Matcher parts = MESSAGE.matcher(message);
        if (!parts.matches()) {
            return Optional.empty();
        }
        Position place = parts.group(2) == null
                ? null
                : new Position(Integer.parseInt(parts.group(2)), Integer.parseInt(parts.group(3)));
        return Optional.of(new RasqlException(
                Integer.parseInt(parts.group(1)),
                parts.group(4),
                parts.group(6),
                place,
                Objects.requireNonNullElse(parts.group(5), "")));
    }

    /** The error's number, which is rasdaman's where rasdaman has one. The constants here are those to act on. */
    public int number() {
        return number;
    }

    /** What is wrong, in one line. */
    public String problem() {
        return problem;
    }

    /** The line of the mistake, counted from 1, or 0 if it has no place in the text. */
    public int line() {
        return position == null ? 0 : position.line();
    }

    /** The column of the mistake, counted from 1, or 0 if it has no place in the text. */
    public int column() {
        return position == null ? 0 : position.column();
    }

    /** How to mend it, or nothing. */
    @Internal
    public String advice() {
        return advice;
    }

    /** This error with whole sentences on how to mend it. */
    @Internal
    public RasqlException advise(String sentences) {
        return new RasqlException(number, problem, sentences, position, excerpt);
    }

    /** This error as one about something, such as a file. */
    @Internal
    public RasqlException about(String subject) {
        return new RasqlException(number, subject + ": " + problem, advice, position, excerpt);
    }

    /** This error at a place, unless it has one: the innermost construct knows best. */
    @Internal
    public RasqlException at(Position place) {
        return position != null || place.equals(Position.NOWHERE)
                ? this
                : new RasqlException(number, problem, advice, place, excerpt);
    }

    /** This error with the line of the statement that it points into, and a caret. */
    @Internal
    public RasqlException quoting(String statement) {
        if (position == null) {
            return this;
        }
        int[] line = Credentials.hiddenIn(statement)
                .lines()
                .skip(position.line() - 1)
                .findFirst()
                .orElse("")
                .codePoints()
                .map(c -> Character.isISOControl(c) ? ' ' : c)
                .toArray();
        int caret = Math.min(position.column() - 1, line.length);
        int from = Math.max(0, caret - EXCERPT_MARGIN);
        int to = Math.min(line.length, caret + EXCERPT_MARGIN);
        String lead = from > 0 ? "..." : "";
        String shown = lead + new String(line, from, to - from) + (to < line.length ? "..." : "");
        String marker = " ".repeat(lead.length() + caret - from) + "^";
        return new RasqlException(number, problem, advice, position, "\n  " + shown + "\n  " + marker);
    }

    @Override
    public String getMessage() {
        String place = position == null ? "" : " at line " + line() + ", column " + column();
        return "error " + number + place + ": " + problem + excerpt + (advice.isEmpty() ? "" : "\n  " + advice);
    }

    /** This error with a sentence before its advice. */
    @Internal
    public RasqlException adviseFirst(String sentence) {
        return advise((sentence + " " + advice).strip());
    }

    /** This error with its words changed. */
    @Internal
    public RasqlException reworded(UnaryOperator<String> change) {
        return new RasqlException(number, change.apply(problem), change.apply(advice), position, excerpt);
    }
}
