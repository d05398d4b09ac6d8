package io.tilefuse.ogc.wcps;

import io.tilefuse.api.support.Position;
import io.tilefuse.engine.statement.ForeignStatement;
import io.tilefuse.grammar.syntax.Restatement;
import io.tilefuse.grammar.syntax.Statement;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.ogc.algebra.CoverageTerm;
import io.tilefuse.ogc.algebra.ShapeTerm;
import io.tilefuse.ogc.algebra.TreeAssembly;
import io.tilefuse.ogc.algebra.Trees;
import io.tilefuse.ogc.algebra.WcpsTerm;
import io.tilefuse.ogc.coverage.CoverageBand;
import io.tilefuse.ogc.coverage.Coverages;
import io.tilefuse.ogc.wcps.generated.WcpsParser.ExpressionContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Expressions of WCPS that come without a query around them. Translate them within {@code attempt}. */
public final class WcpsFragments {
    private WcpsFragments() {}

    /** A shape, such as {@code POLYGON((0 0, 0 9, 9 0))}. */
    public static ShapeTerm shape(TreeAssembly trees, String text) {
        return scope(trees).term(parse(trees, text), shape -> shape.as(ShapeTerm.class, "a shape"));
    }

    /**
     * The query of a map's style, in which {@code $c} is the layer and any other variable the coverage of its name. Its
     * array has coordinates, and nodata is missing in it. Places in the tree refer to the fragment.
     */
    public static Statement.Select style(ForeignStatement statement, String fragment, String layer) {
        TreeAssembly trees = new TreeAssembly(statement);
        WcpsScope empty = scope(trees);
        CoverageTerm own = empty.source(layer, Position.NOWHERE);
        Map<String, WcpsTerm> layers = new HashMap<>(Map.of("c", own));
        CoverageTerm result = empty.with(name ->
                        Optional.of(layers.computeIfAbsent(name, other -> empty.source(other, Position.NOWHERE))))
                .term(parse(trees, fragment), WcpsTerm::array);
        // The layer's own axes may say more than a coverage's, such as a rotation or the bounds of its cells.
        Metadata axes = result.axes().equals(own.axes())
                ? new Coverages(statement).outline(layer).metadata()
                : result.coverage().toMetadata();
        Metadata meaning =
                axes.withBands(result.bands().stream().map(CoverageBand::toBand).toList());
        return trees.select(Trees.restated(
                Trees.restated(result.tree(), new Restatement.DescribedBy(meaning)), Restatement.Simply.WITH_MISSING));
    }

    private static WcpsScope scope(TreeAssembly trees) {
        return new WcpsScope(trees, trees.statement().limits(), List.of());
    }

    private static ExpressionContext parse(TreeAssembly trees, String text) {
        return new GuardedWcpsParser(text, trees.statement().limits()).lone().expression();
    }
}
