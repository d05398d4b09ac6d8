package io.tilefuse.ogc.wcps;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.support.Position;
import io.tilefuse.grammar.TextLimits;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.axes.Calendar;
import io.tilefuse.ogc.algebra.CoverageTerm;
import io.tilefuse.ogc.algebra.IteratorRows;
import io.tilefuse.ogc.algebra.TreeAssembly;
import io.tilefuse.ogc.algebra.WcpsTerm;
import io.tilefuse.ogc.coverage.CoverageAxis;
import io.tilefuse.ogc.wcps.generated.WcpsParser.ExpressionContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;

/** The variables that an expression can see, and what the whole translation shares. */
final class WcpsScope {
    /** What is the same in all scopes of one result. */
    private static final class Surroundings {
        final TreeAssembly trees;
        final int mostDepth;
        final List<String> uploads;
        final List<CoverageAxis> dateAxes = new ArrayList<>();
        int depth;

        Surroundings(TreeAssembly trees, int mostDepth, List<String> uploads) {
            this.trees = trees;
            this.mostDepth = mostDepth;
            this.uploads = uploads;
        }
    }

    private final Surroundings shared;
    private final Function<String, Optional<WcpsTerm>> variables;
    private final IteratorRows rows;

    private WcpsScope(Surroundings shared, Function<String, Optional<WcpsTerm>> variables, IteratorRows rows) {
        this.shared = shared;
        this.variables = variables;
        this.rows = rows;
    }

    /** The scope with no variables. The uploads are the names of the statement's arguments, in order. */
    WcpsScope(TreeAssembly trees, TextLimits limits, List<String> uploads) {
        this(new Surroundings(trees, limits.depth(), uploads), name -> Optional.empty(), IteratorRows.NONE);
    }

    /** A variable's name, for which the dollar does not count. */
    static String name(ParseTree written) {
        return written.getText().replace("$", "");
    }

    TreeAssembly trees() {
        return shared.trees;
    }

    IteratorRows rows() {
        return rows;
    }

    WcpsTerm variable(String name) {
        return variables
                .apply(name)
                .orElseThrow(() -> ErrorCode.UNKNOWN_VARIABLE
                        .error("there is no variable %.100s", name)
                        .advise("Declare it after for or let. A string needs double quotes."));
    }

    /** With more variables, which hide any of the same names. */
    WcpsScope with(Function<String, Optional<WcpsTerm>> more) {
        return new WcpsScope(shared, name -> more.apply(name).or(() -> variables.apply(name)), rows);
    }

    WcpsScope with(String variable, Supplier<WcpsTerm> value) {
        return with(name -> name.equals(variable) ? Optional.of(value.get()) : Optional.empty());
    }

    /** With each variable's value changed. */
    WcpsScope seenThrough(UnaryOperator<WcpsTerm> change) {
        return new WcpsScope(shared, name -> variables.apply(name).map(change), rows);
    }

    WcpsScope within(IteratorRows inner) {
        return new WcpsScope(shared, variables, inner);
    }

    CoverageTerm source(String name, Position place) {
        CoverageTerm source = trees().source(name, place);
        source.axes().stream().filter(axis -> axis.calendar().isPresent()).forEach(shared.dateAxes::add);
        return source;
    }

    /** The picture that a parameter such as {@code $1} names. */
    CoverageTerm upload(String parameter, Position place) {
        int argument = shared.uploads.indexOf(parameter.substring(1));
        if (argument < 0) {
            throw ErrorCode.BAD_UPLOAD
                    .error("there is no file %.20s", parameter)
                    .advise("Send it in a multipart form, in the field that has its number for a name.");
        }
        return trees().upload(argument + 1, place);
    }

    /** That of the dates which an iterator counts: the calendar of the coverages' axis with its label, or else of any. */
    Calendar calendar(String label) {
        return Stream.concat(shared.dateAxes.stream().filter(axis -> axis.answersTo(label)), shared.dateAxes.stream())
                .flatMap(axis -> axis.calendar().stream())
                .findFirst()
                .orElse(Calendar.PROLEPTIC_GREGORIAN);
    }

    WcpsTerm term(ExpressionContext expression) {
        Position place = ExpressionTerms.place(expression);
        StopSignal.check();
        try {
            GuardedWcpsParser.requireAtMost(
                    shared.mostDepth, ++shared.depth, "operations that each use the one before", place);
            return expression.accept(new ExpressionTerms(this, place));
        } catch (RasqlException mistake) {
            throw mistake.at(place);
        } finally {
            shared.depth--;
        }
    }

    /** The term of an expression, put to a use whose mistakes point at that expression. */
    <T> T term(ExpressionContext expression, Function<WcpsTerm, T> use) {
        WcpsTerm term = term(expression);
        return at(expression.start, () -> use.apply(term));
    }

    static <T> T at(Token token, Supplier<T> work) {
        try {
            return work.get();
        } catch (RasqlException mistake) {
            throw mistake.at(GuardedWcpsParser.place(token));
        }
    }
}
