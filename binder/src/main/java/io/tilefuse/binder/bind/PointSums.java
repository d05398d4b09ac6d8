package io.tilefuse.binder.bind;

import io.tilefuse.api.support.Position;
import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.value.Value;
import io.tilefuse.grammar.syntax.Expression;
import java.util.List;
import java.util.stream.IntStream;

/** Sums and differences of points, such as the {@code x + k} of a convolution's {@code a[x + k]}. */
record PointSums(Binder binder, int dimension) {
    /** Whether the expression adds or subtracts nothing but iterators and written points of this dimension. */
    boolean isSum(Expression expression) {
        return expression instanceof Expression.Operation sum
                && (sum.operator().equals("+") || sum.operator().equals("-"))
                && sum.operands().stream().allMatch(term -> isPoint(term) || isSum(term));
    }

    private boolean isPoint(Expression term) {
        if (term instanceof Expression.Brackets point) {
            return point.items().size() == dimension;
        }
        return term instanceof Expression.Name
                && binder.bind(term) instanceof Value.Cursor cursor
                && cursor.coordinates().size() == dimension;
    }

    Value bind(Expression sum) {
        return new Value.Tuple(IntStream.range(0, dimension)
                .mapToObj(axis -> binder.bind(coordinate(sum, axis)))
                .toList());
    }

    private static Expression coordinate(Expression point, int axis) {
        Position place = point.position();
        if (point instanceof Expression.Operation sum) {
            return new Expression.Operation(
                    place,
                    sum.operator(),
                    sum.operands().stream().map(term -> coordinate(term, axis)).toList());
        }
        return new Expression.Subset(place, point, new Expression.Literal(place, Atom.LONG, List.of((long) axis)));
    }
}
