package io.tilefuse.ogc.wcps;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.binder.warp.Resampling;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.ogc.algebra.AxisSubset;
import io.tilefuse.ogc.algebra.ClippedTerms;
import io.tilefuse.ogc.algebra.CoverageTerm;
import io.tilefuse.ogc.algebra.DomainTerm;
import io.tilefuse.ogc.algebra.ReprojectedTerms;
import io.tilefuse.ogc.algebra.ResizedTerms;
import io.tilefuse.ogc.algebra.ShapeTerm;
import io.tilefuse.ogc.algebra.WcpsTerm;
import io.tilefuse.ogc.coverage.CrsNames;
import io.tilefuse.ogc.wcps.generated.WcpsParser.BracesContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.CallContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.ExpressionContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.SelectionContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.TextContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.VariableContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the arguments of the functions that put a coverage on another grid, or cut a shape out of it. */
final class GridFunctions {
    private GridFunctions() {}

    static WcpsTerm scale(WrittenCall call) {
        CoverageTerm source = call.array(0);
        ResizedTerms resized = new ResizedTerms(call.trees(), call.place());
        WcpsTerm target = factor(call, source).map(call.scope()::term).orElseGet(() -> call.axes(1));
        return target instanceof CoverageTerm
                ? resized.scale(source, call.trees().number(target))
                : resized.scale(source, subsets(call, source, target));
    }

    /** In {@code scale(c, {sqrt(2)})}, the call is no axis. */
    private static Optional<ExpressionContext> factor(WrittenCall call, CoverageTerm source) {
        return call.expression(1) instanceof BracesContext braces
                        && WrittenSubsets.items(braces).size() == 1
                        && braces.selections().items.get(0).label == null
                        && braces.selections().items.get(0).expression() instanceof CallContext inner
                        && WcpsFunctions.has(inner.name().getText())
                        && source.coverage().find(inner.name().getText()).isEmpty()
                ? Optional.of(inner)
                : Optional.empty();
    }

    static WcpsTerm extend(WrittenCall call) {
        CoverageTerm source = call.array(0);
        return new ResizedTerms(call.trees(), call.place()).extend(source, subsets(call, source, call.axes(1)));
    }

    private static List<AxisSubset> subsets(WrittenCall call, CoverageTerm source, WcpsTerm target) {
        return target instanceof DomainTerm domain && domain.isGrid() && !domain.isOneAxis()
                ? ResizedTerms.byPosition(source, domain)
                : WrittenSubsets.subsets(target, call.place());
    }

    /** What follows the CRS is told by its form: a word is the method, labels with colons are steps, and the rest is the box. */
    static WcpsTerm crsTransform(WrittenCall call) {
        CoverageTerm source = call.array(0);
        Resampling method = Resampling.NEAREST;
        Map<String, Double> steps = new LinkedHashMap<>();
        List<AxisSubset> box = new ArrayList<>();
        Crs target = WcpsScope.at(call.expression(1).start, () -> target(call, source));
        for (int n = 2; n < call.count(); n++) {
            if (!(call.expression(n) instanceof BracesContext braces)) {
                throw ErrorCode.UNEXPECTED_TOKEN
                        .error("the method, the steps and the box each stand in braces")
                        .at(ExpressionTerms.place(call.expression(n)));
            }
            for (SelectionContext item : WrittenSubsets.items(braces)) {
                if (item.label != null && item.crs == null) {
                    steps.put(item.label.getText(), call.scope().term(item.expression(), call.trees()::number));
                } else if (n == 2 && isWord(item.expression())) {
                    method = WcpsScope.at(item.start, () -> ReprojectedTerms.method(call.word(item.expression())));
                } else {
                    box.addAll(WrittenSubsets.subsets(
                            new WrittenSubsets(call.scope()).term(item), GuardedWcpsParser.place(item.start)));
                }
            }
        }
        return new ReprojectedTerms(call.trees(), call.place(), source, target).reproject(method, steps, box);
    }

    private static boolean isWord(@Nullable ExpressionContext item) {
        return item instanceof TextContext
                || (item instanceof VariableContext word && word.name().VARIABLE() == null);
    }

    private static Crs target(WrittenCall call, CoverageTerm source) {
        if (!(call.expression(1) instanceof BracesContext braces)) {
            return CrsNames.parse(call.argument(1, WcpsTerm::string));
        }
        Set<Crs> systems = new HashSet<>();
        for (SelectionContext item : WrittenSubsets.items(braces)) {
            if (item.expression() == null) {
                throw ErrorCode.UNEXPECTED_TOKEN.error("the CRS takes no bounds here");
            }
            Optional.ofNullable(item.label).ifPresent(label -> source.coverage().axis(label.getText()));
            systems.add(CrsNames.parse(call.scope().term(item.expression(), WcpsTerm::string)));
        }
        if (systems.size() != 1) {
            throw ErrorCode.BAD_CRS.error("both axes of a map must be given one CRS");
        }
        return systems.iterator().next();
    }

    static WcpsTerm clip(WrittenCall call) {
        return new ClippedTerms(call.trees(), call.place(), call.array(0), call.string(2))
                .clip(shape(call, 1), call.written().WITH() != null);
    }

    static WcpsTerm curtain(WrittenCall call) {
        return new ShapeTerm.CurtainTerm(projection(call), shape(call, 1));
    }

    static WcpsTerm corridor(WrittenCall call) {
        if (call.count() > 3 && !call.word(3).equalsIgnoreCase("discrete")) {
            throw ErrorCode.UNEXPECTED_TOKEN.error("only the word discrete may follow a corridor's mask");
        }
        return new ShapeTerm.CorridorTerm(
                projection(call),
                call.argument(1, path -> path.as(ShapeTerm.LineTerm.class, "a LINESTRING")),
                shape(call, 2),
                call.count() > 3);
    }

    private static ShapeTerm shape(WrittenCall call, int n) {
        return call.argument(n, shape -> shape.as(ShapeTerm.class, "a shape"));
    }

    private static List<String> projection(WrittenCall call) {
        if (!(call.expression(0) instanceof CallContext inner)
                || !inner.name().getText().equalsIgnoreCase("projection")) {
            throw ErrorCode.UNEXPECTED_TOKEN.error(
                    "a %s starts with its axes, as in projection(Lat, Lon)", call.function());
        }
        WrittenCall axes = new WrittenCall(call.scope(), inner, call.place());
        return IntStream.range(0, axes.count()).mapToObj(axes::word).toList();
    }
}
