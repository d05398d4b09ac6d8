package io.tilefuse.ogc.algebra;

import io.tilefuse.api.support.Position;
import io.tilefuse.api.type.Atom;
import io.tilefuse.grammar.syntax.AxisName;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.grammar.syntax.Reduction;
import io.tilefuse.grammar.syntax.Restatement;
import io.tilefuse.model.array.MemoryArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.ogc.coverage.CoverageAxis;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** Makes the nodes of rasql's syntax tree. One that is given no place has that of its first operand. */
public final class Trees {
    static final Expression OPEN = new Expression.Star(Position.NOWHERE);
    static final Expression WHOLE_AXIS = range(OPEN, OPEN);

    private Trees() {}

    public static Expression name(String variable) {
        return new Expression.Name(Position.NOWHERE, variable);
    }

    public static Expression text(String value) {
        return new Expression.Text(Position.NOWHERE, value);
    }

    public static Expression integer(long value) {
        return new Expression.Literal(Position.NOWHERE, value == (int) value ? Atom.LONG : Atom.INT64, List.of(value));
    }

    public static Expression real(double value) {
        return new Expression.Literal(Position.NOWHERE, Atom.DOUBLE, List.of(Atom.DOUBLE.fromDouble(value)));
    }

    public static Expression bool(boolean value) {
        return new Expression.Literal(Position.NOWHERE, Atom.BOOL, List.of(value ? 1L : 0L));
    }

    /** The value of a tree that is one number. */
    public static OptionalDouble literal(Expression tree) {
        return tree instanceof Expression.Literal literal && literal.type() instanceof Atom type
                ? OptionalDouble.of(type.toDouble(literal.bits().get(0)))
                : OptionalDouble.empty();
    }

    public static Expression range(Expression lo, Expression hi) {
        return new Expression.Range(Position.NOWHERE, lo, hi);
    }

    public static Expression range(Interval indices) {
        return range(integer(indices.lo()), integer(indices.hi()));
    }

    public static Expression brackets(List<Expression> items) {
        return new Expression.Brackets(Position.NOWHERE, items);
    }

    static Expression domain(List<CoverageAxis> axes) {
        return brackets(axes.stream().map(axis -> range(axis.indices())).toList());
    }

    static Expression subset(Position place, Expression source, List<Expression> items) {
        return new Expression.Subset(place, source, brackets(items));
    }

    static Expression operation(Position place, String operator, Expression... operands) {
        return new Expression.Operation(place, operator, List.of(operands));
    }

    public static Expression call(Position place, String function, Expression... arguments) {
        return new Expression.Call(place, function, List.of(arguments), Reduction.NONE, Optional.empty());
    }

    public static Expression restated(Expression source, Restatement how) {
        return new Expression.Restated(source.position(), source, how);
    }

    static Expression flip(Position place, Expression source, int axis) {
        return new Expression.Flip(place, source, new AxisName(place, Integer.toString(axis)));
    }

    /** An array of these values, with the last axis fastest. */
    public static Expression array(Atom type, Domain domain, double[] values) {
        Channel cells = Channel.allocate(type, values.length);
        for (int n = 0; n < values.length; n++) {
            cells.set(n, type.fromDouble(values[n]));
        }
        return new Expression.ArrayLiteral(
                Position.NOWHERE, new MemoryArray(type, domain, new Tile(domain, List.of(cells))));
    }
}
