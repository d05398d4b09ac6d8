package io.tilefuse.ogc.algebra;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Position;
import io.tilefuse.api.type.Atom;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.grammar.syntax.Restatement;
import io.tilefuse.grammar.syntax.TypeName;
import io.tilefuse.grammar.syntax.When;
import io.tilefuse.model.ops.CellOp;
import io.tilefuse.ogc.coverage.CoverageAxis;
import io.tilefuse.ogc.coverage.CoverageBand;
import io.tilefuse.ogc.coverage.Spacing;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Operations that go cell by cell. Their errors point at one place. */
public record InducedTerms(Position place) {
    private static final Set<String> COMPARISONS = Set.of("=", "!=", "<", "<=", ">", ">=");
    private static final Set<String> LOOKING_FOR_NAN = Set.of("min", "max", "overlay");
    private static final Restatement FALSE_IN_HOLES = new Restatement.FilledWith(List.of(OptionalDouble.empty()));

    /** One of the operators of {@link Expression.Operation}. */
    public CoverageTerm operation(String operator, List<CoverageTerm> operands) {
        if (COMPARISONS.contains(operator)) {
            return comparison(operator, operands.get(0), operands.get(1));
        }
        boolean withHoles = LOOKING_FOR_NAN.contains(operator);
        List<Expression> trees = operands.stream()
                .map(withHoles ? CoverageTerm::withHoles : CoverageTerm::tree)
                .toList();
        CoverageTerm result = paired(new Expression.Operation(place, operator, trees), operands, operands);
        if (operator.startsWith("is ")) {
            return withoutNodata(result, result.bands());
        }
        return withHoles ? result.fromHoles() : result;
    }

    /** A function of one cell of each operand, such as {@code sqrt}. */
    public CoverageTerm function(String name, CellOp op, List<CoverageTerm> operands) {
        Expression tree = Trees.call(
                place, name, operands.stream().map(CoverageTerm::withHoles).toArray(Expression[]::new));
        CoverageTerm result = paired(tree, operands, operands);
        return op.typing().isTest() ? test(result, result.bands()) : result.fromHoles();
    }

    private CoverageTerm comparison(String operator, CoverageTerm left, CoverageTerm right) {
        // Where NaN is the nodata, c = nan is how a query asks for it.
        boolean asksForNan = Stream.of(left, right)
                .anyMatch(side -> Double.isNaN(Trees.literal(side.tree()).orElse(0)));
        Function<CoverageTerm, Expression> cells = side ->
                asksForNan && Double.isNaN(side.bands().get(0).nodata().orElse(0)) ? side.filled() : side.withHoles();
        List<CoverageTerm> both = List.of(left, right);
        CoverageTerm result =
                paired(Trees.operation(place, operator, cells.apply(left), cells.apply(right)), both, both);
        return test(result, result.bands().subList(0, 1));
    }

    /** A test of nodata is false. */
    private static CoverageTerm test(CoverageTerm result, List<CoverageBand> bands) {
        return withoutNodata(
                        result.mayBeMissing() ? result.with(Trees.restated(result.tree(), FALSE_IN_HOLES)) : result,
                        bands)
                .missing(false);
    }

    private static CoverageTerm withoutNodata(CoverageTerm term, List<CoverageBand> bands) {
        return term.withBands(
                bands.stream().map(band -> CoverageBand.named(band.name())).toList());
    }

    /** Nodata is cast too. Where that makes it 0, the zeros among the cells are not declared to be nodata. */
    public CoverageTerm cast(Atom type, CoverageTerm operand) {
        List<CoverageBand> bands = operand.bands().stream()
                .map(band -> band.with(band.nodata().stream()
                        .filter(nodata -> type != Atom.BOOL && (nodata == 0 || type.fromDouble(nodata) != 0))
                        .map(nodata -> type.toDouble(type.fromDouble(nodata)))
                        .findFirst()))
                .toList();
        return operand.with(new Expression.Cast(place, new TypeName.Known(type), operand.withHoles()))
                .withBands(bands)
                .fromHoles();
    }

    /** rasql's {@code case}. There is one more result than there are conditions. */
    public CoverageTerm choice(List<CoverageTerm> conditions, List<CoverageTerm> results) {
        boolean byCell = !conditions.get(0).isScalar();
        if (!byCell && results.stream().map(CoverageTerm::isScalar).distinct().count() > 1) {
            throw ErrorCode.CASE_RESULTS.error("these results must be all coverages or all scalars");
        }
        List<Expression> trees =
                byCell ? results.stream().map(CoverageTerm::tree).toList() : aligned(results);
        List<When> branches = IntStream.range(0, conditions.size())
                .mapToObj(n -> new When(conditions.get(n).tree(), trees.get(n)))
                .toList();
        return paired(
                new Expression.Case(place, Optional.empty(), branches, trees.get(conditions.size())),
                Stream.concat(conditions.stream(), results.stream()).toList(),
                results);
    }

    /** The trees of some operands, each moved to where the first array lies. */
    List<Expression> aligned(List<CoverageTerm> operands) {
        CoverageTerm first = leader(operands);
        operands.forEach(operand -> requireAlike(first, operand));
        return operands.stream()
                .map(operand -> {
                    List<Long> steps = IntStream.range(0, operand.axes().size())
                            .mapToObj(n -> first.axes().get(n).indices().lo()
                                    - operand.axes().get(n).indices().lo())
                            .toList();
                    return steps.stream().allMatch(step -> step == 0)
                                    || !first.moving().isEmpty()
                                    || !operand.moving().isEmpty()
                            ? operand.tree()
                            : Trees.call(
                                    place,
                                    "shift",
                                    operand.tree(),
                                    Trees.brackets(
                                            steps.stream().map(Trees::integer).toList()));
                })
                .toList();
    }

    /** The term of a tree that has the first array's axes, and the bands of those operands that give it values. */
    static CoverageTerm paired(Expression tree, List<CoverageTerm> operands, List<CoverageTerm> values) {
        CoverageTerm first = leader(operands);
        CoverageTerm result = first.with(tree).missing(operands.stream().anyMatch(CoverageTerm::mayBeMissing));
        for (CoverageTerm operand : operands) {
            requireAlike(first, operand);
            result = result.using(operand.iterators());
        }
        List<CoverageTerm> arrays =
                values.stream().filter(value -> !value.isScalar()).toList();
        List<CoverageBand> named = Stream.concat(arrays.stream(), values.stream())
                .map(CoverageTerm::bands)
                .max(Comparator.comparingInt(List::size))
                .orElseThrow();
        return result.withBands(IntStream.range(0, named.size())
                .mapToObj(n -> CoverageBand.named(named.get(n).name())
                        .with((arrays.isEmpty() ? values : arrays)
                                .stream()
                                        .flatMapToDouble(value ->
                                                value
                                                        .bands()
                                                        .get(Math.min(
                                                                n, value.bands().size() - 1))
                                                        .nodata()
                                                        .stream())
                                        .findFirst()))
                .toList());
    }

    private static CoverageTerm leader(List<CoverageTerm> operands) {
        return operands.stream()
                .filter(operand -> !operand.isScalar())
                .findFirst()
                .orElse(operands.get(0));
    }

    /** Where a size depends on iterators, only the binder can tell. */
    private static void requireAlike(CoverageTerm first, CoverageTerm other) {
        if (other.isScalar() || first.axes().equals(other.axes())) {
            return;
        }
        boolean known = first.moving().isEmpty() && other.moving().isEmpty();
        if (first.axes().size() != other.axes().size()
                || (known && !sizes(first).equals(sizes(other)))) {
            throw ErrorCode.UNEQUAL_EXTENTS
                    .error("the coverages must have equal sizes")
                    .advise("One has %s cells along %s, and another %s along %s. Subset or scale one."
                            .formatted(
                                    sizes(first),
                                    first.coverage().labels(),
                                    sizes(other),
                                    other.coverage().labels()));
        }
        for (int n = 0; known && n < first.axes().size(); n++) {
            if (first.axes().get(n).spacing() instanceof Spacing.Irregular ours
                    && other.axes().get(n).spacing() instanceof Spacing.Irregular theirs
                    && !ours.points().withoutBounds().matches(theirs.points().withoutBounds())) {
                throw ErrorCode.UNEQUAL_COORDINATES
                        .error(
                                "the coverages have different points along %s",
                                first.axes().get(n).label())
                        .advise("One has %s and another %s. Trim both alike, or slice both."
                                .formatted(
                                        ours.points().describe(),
                                        theirs.points().describe()));
            }
        }
    }

    private static List<Long> sizes(CoverageTerm term) {
        return term.axes().stream().map(CoverageAxis::size).toList();
    }
}
