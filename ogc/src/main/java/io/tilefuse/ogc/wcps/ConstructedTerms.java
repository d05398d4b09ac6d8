package io.tilefuse.ogc.wcps;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Position;
import io.tilefuse.api.type.Atom;
import io.tilefuse.grammar.syntax.AxisName;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.grammar.syntax.IteratorDeclaration;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.ops.Typing;
import io.tilefuse.model.space.Domain;
import io.tilefuse.ogc.algebra.AxisSubset;
import io.tilefuse.ogc.algebra.BandTerms;
import io.tilefuse.ogc.algebra.CoverageTerm;
import io.tilefuse.ogc.algebra.SubsetTerms;
import io.tilefuse.ogc.algebra.Trees;
import io.tilefuse.ogc.algebra.WcpsTerm;
import io.tilefuse.ogc.coverage.CoverageAxis;
import io.tilefuse.ogc.coverage.CoverageBand;
import io.tilefuse.ogc.coverage.GridCoverage;
import io.tilefuse.ogc.wcps.generated.WcpsParser.BracesContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.CondenserContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.ConstructorContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.NameContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.SortContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.ValueListContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The forms that declare iterators: {@code coverage}, {@code condense} and {@code sort}. */
record ConstructedTerms(WcpsScope scope, Position place) {
    private static final List<String> OPERATORS = List.of("+", "*", "min", "max", "and", "or", "xor");

    WcpsTerm coverage(ConstructorContext written) {
        List<WrittenIterator> iterators = WrittenIterator.of(written.iterators(), scope);
        CoverageTerm body = inside(iterators).term(written.body, term -> {
            if (!term.cells().isScalar()) {
                throw ErrorCode.SCALAR_EXPECTED
                        .error(
                                "each value must be a scalar, but this has the axes %s",
                                String.join(", ", term.cells().coverage().labels()))
                        .advise("Slice them or condense them.");
            }
            return term.cells();
        });
        CoverageTerm named = body.bands().size() == 1 && !(written.body instanceof BracesContext)
                ? BandTerms.named(CoverageTerm.FIRST_BAND, body)
                : body;
        Expression tree = new Expression.Marray(place, declarations(iterators), body.tree());
        return closed(named.with(tree, grid(written.name(), iterators, named.bands())), iterators)
                .withMoving(iterators.stream()
                        .filter(each -> !each.outer().isEmpty())
                        .map(each -> each.axis().label())
                        .collect(Collectors.toSet()));
    }

    WcpsTerm valueList(ValueListContext written) {
        List<WrittenIterator> iterators = WrittenIterator.of(written.iterators(), scope);
        Domain domain =
                Domain.of(iterators.stream().map(each -> each.axis().indices()).toList());
        if (domain.cells() != written.cells.size()) {
            throw ErrorCode.WRONG_LITERAL_COUNT.error(
                    "the iterators make %d cells, but the list has %d values", domain.cells(), written.cells.size());
        }
        List<Expression.Literal> values =
                written.cells.stream().map(WcpsLiterals::number).toList();
        Atom type = Typing.common(
                values.stream().map(value -> (Atom) value.type()).distinct().toList());
        return CoverageTerm.of(
                Trees.array(
                        type,
                        domain,
                        values.stream()
                                .mapToDouble(value -> Trees.literal(value).orElseThrow())
                                .toArray()),
                grid(written.name(), iterators, List.of(CoverageBand.named(CoverageTerm.FIRST_BAND))),
                false);
    }

    private static GridCoverage grid(NameContext name, List<WrittenIterator> iterators, List<CoverageBand> bands) {
        Set<String> labels = new HashSet<>();
        Set<Axis.Role> roles = new HashSet<>();
        List<CoverageAxis> axes = new ArrayList<>();
        for (WrittenIterator each : iterators) {
            if (!labels.add(each.axis().label())) {
                throw ErrorCode.REPEATED_AXIS
                        .error("the axis %s is named twice", each.axis().label())
                        .at(each.declaration().position());
            }
            axes.add(
                    roles.add(each.axis().meaning().role())
                            ? each.axis()
                            : each.axis().offMap());
        }
        List<Crs> systems = iterators.stream()
                .flatMap(each -> each.crs().stream())
                .distinct()
                .toList();
        Optional<Crs> crs = systems.stream().filter(only -> systems.size() == 1).findFirst();
        return new GridCoverage(WcpsScope.name(name), axes, bands, crs, Map.of()).withAxes(axes);
    }

    WcpsTerm condense(CondenserContext written) {
        String operator = written.operator.getText().toLowerCase(Locale.ROOT);
        if (!OPERATORS.contains(operator)) {
            throw ErrorCode.UNEXPECTED_TOKEN
                    .error("condense takes one of %s", String.join(" ", OPERATORS))
                    .at(GuardedWcpsParser.place(written.operator));
        }
        List<WrittenIterator> iterators = WrittenIterator.of(written.iterators(), scope);
        Optional<CoverageTerm> filter = Optional.ofNullable(written.filter)
                .map(test -> inside(iterators).term(test, WcpsTerm::cells));
        CoverageTerm body = inside(iterators).term(written.body, WcpsTerm::cells);
        UnaryOperator<Expression> condensed = tree ->
                new Expression.Condense(place, operator, declarations(iterators), filter.map(CoverageTerm::tree), tree);
        // Where no point passes, the result is nodata if there is one, and else the operator's neutral element.
        CoverageTerm result = closed(
                filter.map(test -> body.padded(condensed).using(test.iterators()))
                        .orElseGet(() -> body.with(condensed.apply(body.tree()))),
                iterators);
        return result.moving().isEmpty() || !result.iterators().isEmpty() ? result : settled(result);
    }

    /** A body that moves with the iterators leaves its result where the binder says. */
    private CoverageTerm settled(CoverageTerm result) {
        Domain domain = scope.trees().outline(result).domain();
        List<CoverageAxis> axes = IntStream.range(0, domain.dimension())
                .mapToObj(n -> result.axes().get(n).over(domain.interval(n)))
                .toList();
        return result.with(result.tree(), result.coverage().withAxes(axes)).withMoving(Set.of());
    }

    /** The key sees each coverage that has the axis as its slice at one step. */
    WcpsTerm sort(SortContext written) {
        CoverageTerm source = scope.term(written.operand, WcpsTerm::array).fixed();
        String label = written.word().getText();
        int axis = WcpsScope.at(written.word().start, () -> source.coverage().axis(label));
        String step = scope.trees().newVariable();
        List<AxisSubset> slice = List.of(AxisSubset.slice(place, label, Optional.empty(), CoverageTerm.iterator(step)));
        CoverageTerm key = scope.seenThrough(term -> term instanceof CoverageTerm cells
                                && cells.coverage().find(label).isPresent()
                        ? new SubsetTerms(scope.trees(), place).subset(cells, slice)
                        : term)
                .term(written.key, WcpsTerm::cells);
        AxisName along = new AxisName(place, Integer.toString(axis));
        return source.with(new Expression.Sort(place, source.tree(), along, step, written.DESC() != null, key.filled()))
                .using(key.iterators())
                .declaring(List.of(step));
    }

    private static WcpsScope inside(List<WrittenIterator> iterators) {
        return iterators.get(iterators.size() - 1).inside();
    }

    private static List<IteratorDeclaration> declarations(List<WrittenIterator> iterators) {
        return iterators.stream().map(WrittenIterator::declaration).toList();
    }

    /** The term outside its iterators, where it depends on what their bounds do. */
    private static CoverageTerm closed(CoverageTerm term, List<WrittenIterator> iterators) {
        return term.declaring(declarations(iterators).stream()
                        .map(IteratorDeclaration::name)
                        .toList())
                .using(iterators.stream().flatMap(each -> each.outer().stream()).collect(Collectors.toSet()));
    }
}
