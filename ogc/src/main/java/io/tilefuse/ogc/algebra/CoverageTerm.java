package io.tilefuse.ogc.algebra;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.grammar.syntax.Restatement;
import io.tilefuse.ogc.coverage.CoverageAxis;
import io.tilefuse.ogc.coverage.CoverageBand;
import io.tilefuse.ogc.coverage.GridCoverage;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A coverage or a scalar, and the tree that computes it.
 *
 * <p>Nodata is no value in the tree: such a cell is missing, so a good cell is never taken for one. Only an output puts the
 * number back. rasql also takes a computed NaN for missing and WCPS does not, so around the operations that would look for
 * one, missing cells are {@linkplain #withHoles holes}.
 *
 * @param tree whose axes have no names, and so pair by position
 * @param iterators the variables of constructors that the tree uses and does not declare
 * @param moving the labels of the axes whose bounds depend on iterators. The coverage has the axes that they lie within
 * @param flipped the labels of the axes that {@code flip} has reversed
 */
public record CoverageTerm(
        Expression tree,
        GridCoverage coverage,
        boolean mayBeMissing,
        Set<String> iterators,
        Set<String> moving,
        Set<String> flipped)
        implements WcpsTerm {
    /** The name of a band that comes from no coverage. */
    public static final String FIRST_BAND = "band1";

    private static final GridCoverage NUMBER =
            new GridCoverage("result", List.of(), List.of(CoverageBand.named(FIRST_BAND)), Optional.empty(), Map.of());

    public static CoverageTerm of(Expression tree, GridCoverage coverage, boolean mayBeMissing) {
        return new CoverageTerm(tree, coverage, mayBeMissing, Set.of(), Set.of(), Set.of());
    }

    /** One that depends on no cell. */
    public static CoverageTerm number(Expression tree) {
        return of(tree, NUMBER, false);
    }

    public static CoverageTerm iterator(String variable) {
        return number(Trees.name(variable)).using(Set.of(variable));
    }

    public boolean isScalar() {
        return coverage.isScalar();
    }

    public List<CoverageAxis> axes() {
        return coverage.axes();
    }

    public List<CoverageBand> bands() {
        return coverage.bands();
    }

    public CoverageTerm with(Expression other) {
        return with(other, coverage);
    }

    public CoverageTerm with(Expression otherTree, GridCoverage other) {
        return new CoverageTerm(otherTree, other, mayBeMissing, iterators, among(moving, other), among(flipped, other));
    }

    private static Set<String> among(Set<String> labels, GridCoverage coverage) {
        return labels.isEmpty()
                ? labels
                : coverage.labels().stream().filter(labels::contains).collect(Collectors.toSet());
    }

    public CoverageTerm withBands(List<CoverageBand> others) {
        return with(tree, coverage.withBands(others));
    }

    public CoverageTerm missing(boolean maybe) {
        return new CoverageTerm(tree, coverage, maybe, iterators, moving, flipped);
    }

    /** This term, which depends on more iterators. */
    public CoverageTerm using(Set<String> more) {
        return new CoverageTerm(tree, coverage, mayBeMissing, union(iterators, more), moving, flipped);
    }

    /** This term, whose tree declares these iterators. */
    public CoverageTerm declaring(Collection<String> variables) {
        Set<String> rest = new HashSet<>(iterators);
        rest.removeAll(variables);
        return new CoverageTerm(tree, coverage, mayBeMissing, rest, moving, flipped);
    }

    public CoverageTerm withMoving(Set<String> labels) {
        return new CoverageTerm(tree, coverage, mayBeMissing, iterators, labels, flipped);
    }

    public CoverageTerm withFlipped(Set<String> labels) {
        return new CoverageTerm(tree, coverage, mayBeMissing, iterators, moving, labels);
    }

    static Set<String> union(Set<String> some, Set<String> more) {
        return some.containsAll(more)
                ? some
                : Stream.concat(some.stream(), more.stream()).collect(Collectors.toSet());
    }

    /** This term, if the bounds of all its axes are known. */
    public CoverageTerm fixed() {
        if (!moving.isEmpty()) {
            throw ErrorCode.BAD_OPERAND
                    .error(
                            "the bounds of %s depend on an iterator, but here they must be known",
                            String.join(" and ", new TreeSet<>(moving)))
                    .advise("Trim by the iterator afterwards.");
        }
        return this;
    }

    public Expression withHoles() {
        return mayBeMissing ? Trees.restated(tree, Restatement.Simply.WITH_HOLES) : tree;
    }

    /** This term, whose tree was made of operands {@linkplain #withHoles with holes}. */
    public CoverageTerm fromHoles() {
        return mayBeMissing ? with(Trees.restated(tree, Restatement.Simply.WITH_MISSING)) : this;
    }

    /** An operation that adds cells, which are to be nodata if there is one, and else 0. */
    public CoverageTerm padded(UnaryOperator<Expression> operation) {
        return bands().stream().anyMatch(band -> band.nodata().isPresent())
                ? with(operation.apply(tree))
                : with(operation.apply(withHoles())).fromHoles();
    }

    /** The cells as every format writes them, with nodata as its number. */
    public Expression filled() {
        return mayBeMissing
                ? Trees.restated(
                        tree,
                        new Restatement.FilledWith(
                                bands().stream().map(CoverageBand::nodata).toList()))
                : tree;
    }

    @Override
    public String describe() {
        return isScalar() ? "a scalar" : "a coverage";
    }
}
