package io.tilefuse.ogc.wcps;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Position;
import io.tilefuse.model.space.Domain;
import io.tilefuse.ogc.algebra.AxisSubset;
import io.tilefuse.ogc.algebra.DomainTerm;
import io.tilefuse.ogc.algebra.WcpsTerm;
import io.tilefuse.ogc.wcps.generated.WcpsParser.ArgumentsContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.BoundContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.BracesContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.CallContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.SelectionContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.SelectionsContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;

/** Reads the items in brackets or braces as subsets of axes. */
record WrittenSubsets(WcpsScope scope) {
    private static final Set<String> DOMAINS = Set.of("domain", "imagecrsdomain");

    static List<SelectionContext> items(BracesContext braces) {
        return braces.selections() == null ? List.of() : braces.selections().items;
    }

    SubsetListTerm of(SelectionsContext selections) {
        List<AxisSubset> subsets = new ArrayList<>();
        for (SelectionContext item : selections.items) {
            subsets.addAll(WcpsScope.at(item.start, () -> subsets(term(item), GuardedWcpsParser.place(item.start))));
            GuardedWcpsParser.requireAtMost(
                    Domain.MOST_AXES, subsets.size(), "axes in one subset", GuardedWcpsParser.place(item.start));
        }
        return new SubsetListTerm(subsets);
    }

    /** Those of a subset that {@code let} has bound, or of a domain. */
    static List<AxisSubset> subsets(WcpsTerm term, Position place) {
        return term instanceof DomainTerm domain
                ? domain.subsets(place)
                : term.as(SubsetListTerm.class, "an axis with its bounds").subsets();
    }

    /** What an item stands for. One that looks like a call is an axis, unless it gives a domain. */
    WcpsTerm term(SelectionContext item) {
        if (item.crs != null) {
            return axis(item.label, Optional.of(WcpsLiterals.string(item.crs)), item.arguments());
        }
        if (item.label != null) {
            // A CRS that let has bound.
            if (item.expression() instanceof CallContext call && call.arguments() != null) {
                return axis(
                        item.label,
                        Optional.of(scope.variable(WcpsScope.name(call.name())).string()),
                        call.arguments());
            }
            throw ErrorCode.UNEXPECTED_TOKEN.error("the axis %s needs bounds in parentheses", item.label.getText());
        }
        return item.expression() instanceof CallContext call
                        && call.arguments() != null
                        && !DOMAINS.contains(call.name().getText().toLowerCase(Locale.ROOT))
                ? axis(call.name(), Optional.empty(), call.arguments())
                : scope.term(item.expression());
    }

    private WcpsTerm axis(ParserRuleContext label, Optional<String> crs, ArgumentsContext arguments) {
        List<BoundContext> bounds = arguments.items.get(0).bounds;
        if (arguments.items.size() > 1 || bounds.size() > 2) {
            throw ErrorCode.UNEXPECTED_TOKEN.error(
                    "the axis %s takes one coordinate, or two with a colon between them", label.getText());
        }
        List<Optional<WcpsTerm>> ends = bounds.stream()
                .map(bound -> Optional.ofNullable(bound.expression()).map(scope::term))
                .toList();
        if (ends.size() == 1 && ends.get(0).orElse(null) instanceof DomainTerm domain) {
            ends = List.of(Optional.of(domain.lo()), Optional.of(domain.hi()));
        }
        return new SubsetListTerm(List.of(new AxisSubset(
                GuardedWcpsParser.place(label.start),
                label.getText(),
                crs,
                ends.get(0),
                ends.get(ends.size() - 1),
                ends.size() == 1)));
    }
}
