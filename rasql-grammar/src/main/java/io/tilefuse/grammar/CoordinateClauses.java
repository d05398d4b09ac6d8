package io.tilefuse.grammar;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.grammar.generated.RasqlLexer;
import io.tilefuse.grammar.generated.RasqlParser.CriterionContext;
import io.tilefuse.grammar.generated.RasqlParser.ReductionContext;
import io.tilefuse.grammar.syntax.AxisName;
import io.tilefuse.grammar.syntax.Criterion;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.grammar.syntax.Identifier;
import io.tilefuse.grammar.syntax.Reduction;
import java.util.List;
import java.util.Optional;
import org.antlr.v4.runtime.Token;

/** Makes the syntax trees of the criteria of {@code sel}, and of the clauses of a condenser. */
record CoordinateClauses(ExpressionBuilder expressions) {
    Criterion criterion(CriterionContext criterion) {
        if (criterion.subject == null) {
            return new Criterion(
                    new AxisName(Tokens.position(criterion.start), "point"),
                    Optional.empty(),
                    List.of(expressions.ordinate(criterion.x), expressions.ordinate(criterion.y)),
                    Optional.empty());
        }
        return new Criterion(
                ExpressionBuilder.axis(criterion.subject),
                Optional.ofNullable(criterion.part).map(CoordinateClauses::word),
                expressions.all(criterion.values),
                Optional.ofNullable(criterion.manner).map(CoordinateClauses::word));
    }

    Reduction reduction(List<ReductionContext> clauses) {
        if (clauses.isEmpty()) {
            return Reduction.NONE;
        }
        Optional<ReductionContext> groups = only(clauses, RasqlLexer.EVERY, RasqlLexer.BY);
        Optional<ReductionContext> zones = groups.filter(clause -> !clause.arguments.isEmpty());
        if (zones.isPresent() && !Tokens.lowerCase(zones.get().unit).equals("zones")) {
            throw Tokens.unexpected(zones.get().unit, "zones").advise("For example: avg_cells(c by zones($1, \"id\"))");
        }
        Optional<ReductionContext> dates = groups.filter(clause -> clause.unit != null && clause.arguments.isEmpty());
        return new Reduction(
                only(clauses, RasqlLexer.ALONG).stream()
                        .flatMap(clause -> clause.axes.stream())
                        .map(ExpressionBuilder::axis)
                        .toList(),
                groups.flatMap(this::amount),
                dates.filter(clause -> clause.start.getType() == RasqlLexer.EVERY)
                        .map(CoordinateClauses::period),
                dates.filter(clause -> clause.start.getType() == RasqlLexer.BY).map(clause -> word(clause.unit)),
                zones.map(clause -> expressions.all(clause.arguments)).orElse(List.of()),
                zones.map(clause -> clause.manner).map(CoordinateClauses::word),
                only(clauses, RasqlLexer.WEIGHTED).map(clause -> expressions.build(clause.arguments.get(0))),
                only(clauses, RasqlLexer.ROLLING, RasqlLexer.RUNNING).map(this::window),
                only(clauses, RasqlLexer.AT)
                        .map(clause -> new Reduction.Least(expressions.build(clause.amount), clause.manner != null)));
    }

    private Reduction.Window window(ReductionContext clause) {
        if (clause.unit != null) {
            throw Tokens.unexpected(clause.unit, "centered, another clause or ')'")
                    .advise("A window counts steps, so it takes no unit: rolling 5 is five days of daily data.");
        }
        return new Reduction.Window(Tokens.position(clause.start), amount(clause), clause.manner != null);
    }

    private Optional<Expression> amount(ReductionContext clause) {
        return Optional.ofNullable(clause.amount).map(expressions::build);
    }

    /** After a count, a period may be in the plural. */
    private static Identifier period(ReductionContext clause) {
        Identifier word = word(clause.unit);
        return clause.amount == null
                ? word
                : new Identifier(word.position(), word.name().replaceFirst("s$", ""));
    }

    /** The clause that starts with one of the keywords. There may be just one. */
    private static Optional<ReductionContext> only(List<ReductionContext> clauses, Integer... keywords) {
        return clauses.stream()
                .filter(clause -> List.of(keywords).contains(clause.start.getType()))
                .reduce((first, second) -> {
                    throw ErrorCode.UNEXPECTED_TOKEN
                            .error(
                                    "a condenser cannot take both %s and a further %s",
                                    Tokens.lowerCase(first.start), Tokens.lowerCase(second.start))
                            .advise(
                                    "Name several axes as along (lat, lon). To group twice, put one condenser inside another.")
                            .at(Tokens.position(second.start));
                });
    }

    private static Identifier word(Token token) {
        return new Identifier(Tokens.position(token), Tokens.lowerCase(token));
    }
}
