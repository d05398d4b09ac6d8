package io.tilefuse.binder.bind;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.support.Position;
import io.tilefuse.api.support.Suggestions;
import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.contract.Answer;
import io.tilefuse.binder.contract.Binding;
import io.tilefuse.binder.contract.Environment;
import io.tilefuse.binder.contract.FromArray;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.Value;
import io.tilefuse.geometry.feature.Features;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.grammar.syntax.Let;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.plan.Plan;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.optimizer.analysis.Integers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Binds the expressions of one scope, each as the kind of operand that is needed. A constructor makes one for its body. */
public final class Binder {
    private final Environment environment;
    private final CellPlanner planning;
    private final Integers integers;
    private final Map<String, FromArray> arrays;
    private final Map<String, Supplier<Value>> names;
    private final boolean insideMarray;
    private final ExpressionDispatch dispatch;

    Binder(
            Environment environment,
            CellPlanner planning,
            Integers integers,
            Map<String, FromArray> arrays,
            Map<String, Supplier<Value>> names,
            boolean insideMarray) {
        this.environment = environment;
        this.planning = planning;
        this.integers = integers;
        this.arrays = arrays;
        this.names = names;
        this.insideMarray = insideMarray;
        this.dispatch = new ExpressionDispatch(this);
    }

    public static Binder of(
            Environment environment, CellPlanner planning, Map<String, FromArray> variables, List<Let> lets) {
        return new NamedValues(environment, planning).scope(variables, lets);
    }

    /** This binder, once it has found the mistakes in every name after {@code let}, be it used or not. */
    public Binder withAllBound() {
        names.keySet().forEach(this::valueOf);
        return this;
    }

    private Value valueOf(String known) {
        return Objects.requireNonNull(names.get(known)).get();
    }

    /** A binder that knows more variables, which hide any of the same names. */
    Binder with(Map<String, Value> variables, boolean marrayBody) {
        Map<String, Supplier<Value>> all = new HashMap<>(names);
        variables.forEach((name, value) -> all.put(name, () -> value));
        return new Binder(environment, planning, integers, arrays, all, insideMarray || marrayBody);
    }

    Environment environment() {
        return environment;
    }

    CellPlanner planning() {
        return planning;
    }

    Integers integers() {
        return integers;
    }

    boolean knows(String variable) {
        return names.containsKey(variable);
    }

    boolean insideMarray() {
        return insideMarray;
    }

    Indexing indexing() {
        return new Indexing(this);
    }

    ScalarEvaluation evaluation() {
        return new ScalarEvaluation(this);
    }

    Value variable(Expression.Name name) {
        Supplier<Value> value = names.get(name.name());
        if (value == null) {
            throw unknown(name, Optional.empty());
        }
        return value.get();
    }

    /** The error for a name that is no variable. If it was compared with something, that is the coordinate wanted. */
    RasqlException unknown(Expression.Name name, Optional<String> wanted) {
        return ErrorCode.UNKNOWN_VARIABLE
                .error("there is no variable %s", name.name())
                .advise(adviceForUnknown(name.name(), wanted))
                .at(name.position());
    }

    private String adviceForUnknown(String word, Optional<String> wanted) {
        if (names.isEmpty()) {
            return "Name its collection in a from clause.";
        }
        return new TreeSet<>(arrays.keySet())
                .stream()
                        .flatMap(variable -> valueOf(variable) instanceof BoundCells array
                                ? SelAdvice.forWord(array, variable, word, wanted).stream()
                                : Stream.empty())
                        .findFirst()
                        .orElseGet(() -> Suggestions.forName(word, new TreeSet<>(names.keySet())));
    }

    /** The stored array that an expression is, if it is just the name of one. */
    Optional<Binding> binding(Expression expression) {
        return expression instanceof Expression.Name name && knows(name.name()) && variable(name) instanceof BoundCells
                ? Optional.ofNullable(arrays.get(name.name()))
                        .filter(Binding.class::isInstance)
                        .map(Binding.class::cast)
                : Optional.empty();
    }

    public Answer answer(Expression expression) {
        return at(expression.position(), () -> new AnswerBuilder(this).of(bind(expression)));
    }

    /** The same, but an array's answer is what the function makes of it. */
    public Answer answer(Expression expression, Function<BoundCells, Answer> ofArray) {
        Value value = bind(expression);
        return value instanceof BoundCells array && !array.isScalar()
                ? at(expression.position(), () -> ofArray.apply(array))
                : at(expression.position(), () -> new AnswerBuilder(this).of(value));
    }

    public Plan condition(Expression expression) {
        return planning.shown(BoundCells.scalar(truth(expression)));
    }

    public Value bind(Expression expression) {
        StopSignal.check();
        try {
            return expression.accept(dispatch);
        } catch (RasqlException mistake) {
            throw mistake.at(expression.position());
        }
    }

    /** Does some work whose mistakes point at a position. */
    static <T> T at(Position position, Supplier<T> work) {
        try {
            return work.get();
        } catch (RasqlException mistake) {
            throw mistake.at(position);
        }
    }

    /** Binds an expression that must be an array or a scalar. */
    BoundCells cells(Expression expression) {
        Value value = bind(expression);
        return value instanceof BoundCells cells ? cells : at(expression.position(), () -> cells(value));
    }

    BoundCells cells(Value value) {
        if (value instanceof BoundCells cells) {
            return cells;
        }
        if (value instanceof Value.Cursor cursor) {
            return cursor.coordinates().get(0);
        }
        if (value instanceof Value.Encoded) {
            return BoundCells.of(environment.bytesOf(new AnswerBuilder(this).of(value)));
        }
        throw (value instanceof Value.Text ? ErrorCode.STRING_OPERAND : ErrorCode.BAD_OPERAND)
                .error("an array or a number is needed here, not %s", value.describe())
                .advise(
                        value instanceof Value.Text
                                ? "Strings can only be selected, compared with = and !=, or given as options."
                                : "Take a number out of it, as in sdom(a)[0].lo.");
    }

    /** Binds an expression that must be an array, or else be the given error. */
    public BoundCells array(Expression expression, ErrorCode otherwise) {
        Value value = bind(expression);
        if (value instanceof Value.Encoded || (value instanceof BoundCells cells && !cells.isScalar())) {
            return cells(value);
        }
        throw otherwise
                .error("an array is needed here, not %s", value.describe())
                .advise(
                        value instanceof BoundCells
                                ? "To keep an axis of a subset, trim it, as in a[3:3]. To fill a domain with one value, write marray x in [0:9] values 0c."
                                : "Name an array of the from clause, or build one with marray.")
                .at(expression.position());
    }

    /** Binds the result of a view's query, which must be an array. */
    public BoundCells viewResult(Expression expression) {
        Value value = withAllBound().bind(expression);
        if (value instanceof BoundCells array && !array.isScalar()) {
            return array;
        }
        boolean isFile = value instanceof Value.Encoded;
        throw ErrorCode.ARRAY_EXPECTED
                .error("a view must be an array, not %s", isFile ? "a file" : value.describe())
                .advise(
                        isFile
                                ? "Leave out encode, and write it in the queries that read the view."
                                : "Make the array a view, and compute this in the queries that read it.")
                .at(expression.position());
    }

    BoundCells array(Expression expression) {
        return array(expression, ErrorCode.ARRAY_EXPECTED);
    }

    Cell scalar(Expression expression) {
        BoundCells value = cells(expression);
        if (!value.isScalar()) {
            throw ErrorCode.SCALAR_EXPECTED
                    .error("a scalar is needed here, not %s", value.describe())
                    .advise("Pick one cell, as in a[x[0], x[1]], or condense the array, as in avg_cells(a).")
                    .at(expression.position());
        }
        return value.cell();
    }

    /** Binds the condition of a {@code where}. */
    Expr truth(Expression expression) {
        BoundCells value = cells(expression);
        if (!value.isScalar() || value.type() != Atom.BOOL) {
            throw ErrorCode.WHERE_NOT_BOOL
                    .error("where needs a bool scalar, not %s", value.describe())
                    .advise(
                            value.hasCoordinates()
                                    ? SelAdvice.FOR_CONDITION
                                    : "Write a comparison, and condense an array with some_cells or all_cells.")
                    .at(expression.position());
        }
        return value.cell().lane().orElse(Constant.FALSE);
    }

    String string(Expression expression) {
        if (expression instanceof Expression.Name word && !names.containsKey(word.name())) {
            throw ErrorCode.UNKNOWN_VARIABLE
                    .error("there is no variable %s", word.name())
                    .advise("A string needs double quotes: \"" + word.name() + "\".")
                    .at(expression.position());
        }
        Value value = bind(expression);
        if (value instanceof Value.Text text) {
            return text.text();
        }
        throw ErrorCode.BAD_OPERAND
                .error("a string is needed here, not %s", value.describe())
                .advise("Write it in double quotes.")
                .at(expression.position());
    }

    /** The shapes in a string, in an uploaded file, or in {@code layer($1, "name")}. */
    Features shapes(Expression expression) {
        return at(expression.position(), () -> {
            if (expression instanceof Expression.Call call && call.function().equalsIgnoreCase("layer")) {
                if (call.arguments().size() == 2 && call.arguments().get(0) instanceof Expression.Parameter upload) {
                    return environment.shapes(
                            upload.number(), Optional.of(string(call.arguments().get(1))));
                }
                throw ErrorCode.UNEXPECTED_TOKEN
                        .error("layer takes a file that is sent with the query, and the name of one of its layers")
                        .advise("For example: zones(layer($1, \"states\"), \"id\").");
            }
            return expression instanceof Expression.Parameter upload
                            && environment.value(upload).isEmpty()
                    ? environment.shapes(upload.number(), Optional.empty())
                    : environment.shapes(string(expression));
        });
    }

    public static Set<String> functionNames() {
        return Functions.names();
    }
}
