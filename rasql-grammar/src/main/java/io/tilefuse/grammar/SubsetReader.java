package io.tilefuse.grammar;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.support.Position;
import io.tilefuse.grammar.generated.RasqlParser.BracketsContext;
import io.tilefuse.grammar.generated.RasqlParser.CallContext;
import io.tilefuse.grammar.generated.RasqlParser.ExpressionContext;
import io.tilefuse.grammar.generated.RasqlParser.ItemContext;
import io.tilefuse.grammar.syntax.AxisSelection;
import io.tilefuse.grammar.syntax.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads square brackets, in which {@code f(e)} is either a call or a selection on the axis {@code f}. It is a call if it
 * could give an index or a domain: if {@code f} is such a function and {@code e} is not a range.
 */
final class SubsetReader {
    /** The functions that make a number or a domain of one argument. */
    private static final Set<String> FUNCTIONS = Set.of("""
            sdom oid abs ceil floor round sqrt exp log ln sin cos tan sinh cosh tanh asin acos atan arcsin arccos arctan
            add_cells avg_cells min_cells max_cells count_cells some_cells all_cells
            add_cell avg_cell min_cell max_cell count_cell some_cell all_cell
            median_cells var_pop var_samp stddev_pop stddev_samp""".split("\\s"));

    private final ExpressionBuilder expressions;

    SubsetReader(ExpressionBuilder expressions) {
        this.expressions = expressions;
    }

    Expression subset(Expression source, BracketsContext brackets) {
        Position position = Tokens.position(brackets.start);
        boolean named = selection(brackets.items.get(0)) != null;
        List<AxisSelection> axes = new ArrayList<>();
        for (ItemContext item : brackets.items) {
            ExpressionContext selection = selection(item);
            if (named != (selection != null)) {
                throw ErrorCode.UNEXPECTED_TOKEN
                        .error("a subset cannot mix named axes with axes by position")
                        .advise("Name every axis, as in [x(0:9), y(5)], or none, as in [0:9, 5].")
                        .at(Tokens.position(item.start));
            }
            if (selection != null) {
                axes.add(new AxisSelection(
                        Tokens.position(item.start), Tokens.name(item.start), expressions.build(selection)));
            }
        }
        return named
                ? new Expression.NamedSubset(position, source, axes)
                : new Expression.Subset(position, source, list(brackets));
    }

    /** The subset that an update writes to. */
    Expression.Brackets positional(BracketsContext brackets) {
        for (ItemContext item : brackets.items) {
            if (selection(item) != null) {
                throw namedAxis(item);
            }
        }
        return list(brackets);
    }

    /** A domain or a point. */
    Expression.Brackets list(BracketsContext brackets) {
        List<Expression> items = new ArrayList<>(brackets.items.size());
        for (ItemContext item : brackets.items) {
            if (item.axis != null) {
                throw namedAxis(item);
            }
            items.add(expressions.build(item.value));
        }
        return new Expression.Brackets(Tokens.position(brackets.start), items);
    }

    /** What the item selects on the axis that it names, or null if it names none. */
    private static @Nullable ExpressionContext selection(ItemContext item) {
        if (item.axis != null) {
            return item.value;
        }
        if (item.value.colon == null && item.value.lo instanceof CallContext call && call.arguments.size() == 1) {
            ExpressionContext argument = call.arguments.get(0);
            return argument.colon != null || !FUNCTIONS.contains(Tokens.lowerCase(call.start)) ? argument : null;
        }
        return null;
    }

    private static RasqlException namedAxis(ItemContext item) {
        return ErrorCode.UNEXPECTED_TOKEN
                .error("axes cannot be named here")
                .advise("List every axis in its order, as in [0:9, *:*].")
                .at(Tokens.position(item.start));
    }
}
