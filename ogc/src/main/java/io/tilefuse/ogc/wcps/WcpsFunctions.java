package io.tilefuse.ogc.wcps;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Suggestions;
import io.tilefuse.formats.request.Options;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.grammar.syntax.Restatement;
import io.tilefuse.model.ops.CellOp;
import io.tilefuse.model.ops.Typing;
import io.tilefuse.model.space.Domain;
import io.tilefuse.ogc.algebra.CoverageTerm;
import io.tilefuse.ogc.algebra.DomainTerm;
import io.tilefuse.ogc.algebra.InducedTerms;
import io.tilefuse.ogc.algebra.SubsetTerms;
import io.tilefuse.ogc.algebra.TextTerm;
import io.tilefuse.ogc.algebra.Trees;
import io.tilefuse.ogc.algebra.WcpsTerm;
import io.tilefuse.ogc.coverage.CoverageAxis;
import io.tilefuse.ogc.coverage.CoverageBand;
import io.tilefuse.ogc.coverage.CrsNames;
import io.tilefuse.ogc.coverage.DateUnit;
import io.tilefuse.ogc.coverage.GridCoverage;
import io.tilefuse.ogc.output.Products;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The table of everything that a query calls by name. */
final class WcpsFunctions {
    private record Definition(int fewest, int most, Function<WrittenCall, WcpsTerm> body) {}

    private static final Map<String, Definition> TABLE = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    static {
        for (String name : CellOp.spellings()) {
            CellOp op = CellOp.spelled(name).orElseThrow();
            if (Character.isLetter(name.charAt(0)) && op.typing() != Typing.LOGICAL) {
                define(
                        name,
                        op.arity(),
                        op.arity(),
                        call -> new InducedTerms(call.place()).function(name, op, operands(call)));
            }
        }
        for (String name : List.of("add", "sum", "avg", "count", "some", "all")) {
            define(name, 1, 1, call -> condense(call, name.replace("sum", "add")));
        }
        for (String name : List.of("min", "max")) {
            define(
                    name,
                    1,
                    2,
                    call -> call.count() == 1
                            ? condense(call, name)
                            : new InducedTerms(call.place()).operation(name, operands(call)));
        }
        for (String name : List.of("trim", "slice")) {
            define(
                    name,
                    2,
                    2,
                    call -> new SubsetTerms(call.trees(), call.place())
                            .subset(call.array(0), WrittenSubsets.subsets(call.axes(1), call.place())));
        }
        define("scale", 2, 2, GridFunctions::scale);
        define("extend", 2, 2, GridFunctions::extend);
        define("crsTransform", 2, 5, GridFunctions::crsTransform);
        define("clip", 2, 3, GridFunctions::clip);
        define("curtain", 2, 2, GridFunctions::curtain);
        define("corridor", 3, 4, GridFunctions::corridor);
        define("imageCrsDomain", 1, 2, call -> domain(call, true));
        define(
                "domain",
                1,
                3,
                call -> domain(call, call.string(2).filter(CrsNames::isGrid).isPresent()));
        define("identifier", 1, 1, call -> TextTerm.of(call.array(0).coverage().id()));
        define("crsSet", 1, 1, call -> TextTerm.of(CrsNames.url(call.array(0).coverage())));
        define("imageCrs", 1, 1, call -> {
            call.array(0);
            return TextTerm.of(CrsNames.GRID);
        });
        define(
                "cellCount",
                1,
                1,
                call -> CoverageTerm.number(Trees.integer(Domain.of(call.array(0).fixed().axes().stream()
                                .map(CoverageAxis::indices)
                                .toList())
                        .cells())));
        define("decode", 1, 1, call -> call.scope().upload(call.expression(0).getText(), call.place()));
        define("encode", 2, 3, WcpsFunctions::encode);
        define(
                "describe",
                2,
                3,
                call -> Products.describe(
                        call.array(0).fixed().coverage(), call.argument(1, WcpsTerm::string), options(call)));
        for (DateUnit unit : DateLists.UNITS) {
            String parts = unit.name().toLowerCase(Locale.ROOT) + "s";
            define("all" + parts, 1, 2, call -> DateLists.periods(call, unit));
            define(parts, 1, 2, call -> DateLists.periods(call, unit).lastParts());
        }
    }

    private WcpsFunctions() {}

    private static void define(String name, int fewest, int most, Function<WrittenCall, WcpsTerm> body) {
        TABLE.put(name, new Definition(fewest, most, body));
    }

    static boolean has(String name) {
        return TABLE.containsKey(name);
    }

    static WcpsTerm call(WrittenCall call) {
        String name = call.written().name().getText();
        Definition function = TABLE.get(name);
        if (function == null) {
            throw ErrorCode.UNKNOWN_FUNCTION
                    .error("there is no function %.100s", name)
                    .advise(Suggestions.forName(name, TABLE.keySet()));
        }
        if (call.count() < function.fewest() || call.count() > function.most()) {
            String wanted = function.fewest() + (function.most() > function.fewest() ? " to " + function.most() : "");
            throw ErrorCode.UNEXPECTED_TOKEN.error(
                    "%s takes %s argument%s, not %d", name, wanted, wanted.equals("1") ? "" : "s", call.count());
        }
        if (call.written().WITH() != null && !call.function().equals("clip")) {
            throw ErrorCode.UNEXPECTED_TOKEN.error("only clip can be given with coordinates");
        }
        return function.body().apply(call);
    }

    private static List<CoverageTerm> operands(WrittenCall call) {
        return IntStream.range(0, call.count())
                .mapToObj(n -> call.argument(n, WcpsTerm::cells))
                .toList();
    }

    /** A string or a domain is text already. */
    private static WcpsTerm encode(WrittenCall call) {
        Products products = new Products(call.trees(), call.place());
        String format = call.argument(1, WcpsTerm::string);
        WcpsTerm source = call.argument(
                0,
                term -> (term instanceof TextTerm || term instanceof DomainTerm) && format.matches("(?i)(text/)?csv")
                        ? term
                        : term.cells());
        return source instanceof CoverageTerm cells
                ? products.encode(cells, format, options(call))
                : products.of(source);
    }

    private static Options options(WrittenCall call) {
        return Options.parse(call.string(2).orElse(""));
    }

    /** A scalar passes through. rasql's mean of no cells is NaN, which here is to be nodata. */
    private static WcpsTerm condense(WrittenCall call, String name) {
        CoverageTerm source = call.argument(0, WcpsTerm::cells);
        if (source.isScalar()) {
            return source;
        }
        Expression tree = Trees.call(call.place(), name + "_cells", source.tree());
        return source.with(
                        name.equals("avg") && source.mayBeMissing()
                                ? Trees.restated(tree, Restatement.Simply.BARE)
                                : tree,
                        source.coverage().withAxes(List.of()))
                .withBands(source.bands().stream()
                        .map(band -> CoverageBand.named(band.name()).with(band.nodata()))
                        .toList());
    }

    private static WcpsTerm domain(WrittenCall call, boolean isGrid) {
        CoverageTerm source = call.array(0);
        GridCoverage coverage = source.coverage();
        if (call.count() == 1) {
            return new DomainTerm(
                    isGrid ? source.fixed().axes() : source.fixed().coverage().axesInCrsOrder(),
                    coverage.crs(),
                    isGrid,
                    false);
        }
        CoverageAxis axis =
                source.axes().get(WcpsScope.at(call.expression(1).start, () -> coverage.axis(call.word(1))));
        if (source.moving().contains(axis.label())) {
            source.fixed();
        }
        if (!isGrid
                && call.string(2).filter(crs -> coverage.isForeign(axis, crs)).isPresent()) {
            throw ErrorCode.BAD_CRS
                    .error("a domain is given only in the axis's own CRS, or in \"CRS:1\"")
                    .advise("For another, write domain(crsTransform(c, crs), axis).");
        }
        return new DomainTerm(List.of(axis), coverage.crs(), isGrid, true);
    }
}
