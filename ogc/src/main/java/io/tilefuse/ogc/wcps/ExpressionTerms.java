package io.tilefuse.ogc.wcps;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Position;
import io.tilefuse.ogc.algebra.BandTerms;
import io.tilefuse.ogc.algebra.CoverageTerm;
import io.tilefuse.ogc.algebra.DomainTerm;
import io.tilefuse.ogc.algebra.InducedTerms;
import io.tilefuse.ogc.algebra.SubsetTerms;
import io.tilefuse.ogc.algebra.TextTerm;
import io.tilefuse.ogc.algebra.WcpsTerm;
import io.tilefuse.ogc.wcps.generated.WcpsBaseVisitor;
import io.tilefuse.ogc.wcps.generated.WcpsLexer;
import io.tilefuse.ogc.wcps.generated.WcpsParser.BracesContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.BracketsContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.CallContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.CondenserContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.ConstructorContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.ExpressionContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.FlipContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.GroupContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.InfixContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.LineContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.MemberContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.NullTestContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.NumberContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.ParameterContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.PolygonsContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.PrefixContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.SelectionContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.SortContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.SubsetContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.SwitchContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.TextContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.ValueListContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.VariableContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;

/** Translates one expression, or sends it to the file that does. */
final class ExpressionTerms extends WcpsBaseVisitor<WcpsTerm> {
    private final WcpsScope scope;
    private final Position place;

    ExpressionTerms(WcpsScope scope, Position place) {
        this.scope = scope;
        this.place = place;
    }

    /** The operator or keyword that an error's caret should mark. */
    static Position place(ExpressionContext expression) {
        Token mark = expression.start;
        if (expression instanceof InfixContext infix) {
            mark = infix.operator;
        } else if (expression instanceof SubsetContext subset) {
            mark = subset.mark;
        } else if (expression instanceof MemberContext member) {
            mark = member.mark;
        }
        return GuardedWcpsParser.place(mark);
    }

    private CoverageTerm cells(ExpressionContext expression) {
        return scope.term(expression, WcpsTerm::cells);
    }

    @Override
    public WcpsTerm visitSubset(SubsetContext subset) {
        return new SubsetTerms(scope.trees(), place)
                .subset(
                        scope.term(subset.operand, WcpsTerm::array),
                        new WrittenSubsets(scope).of(subset.selections()).subsets());
    }

    /** The dot picks a band or a bound, or joins strings. */
    @Override
    public WcpsTerm visitMember(MemberContext member) {
        WcpsTerm source = scope.term(member.operand);
        String name = member.inner == null ? member.stop.getText() : "";
        if (source instanceof TextTerm text) {
            WcpsTerm next = member.inner != null
                    ? scope.term(member.inner)
                    : switch (member.stop.getType()) {
                        case WcpsLexer.STRING -> TextTerm.of(WcpsLiterals.string(member.stop));
                        case WcpsLexer.INTEGER -> TextTerm.of(name);
                        default -> scope.variable(name.replace("$", ""));
                    };
            return text.joined(next.as(TextTerm.class, "a string"));
        }
        if (source instanceof DomainTerm domain) {
            return switch (name.toLowerCase(Locale.ROOT)) {
                case "lo" -> domain.lo();
                case "hi" -> domain.hi();
                case "resolution" -> domain.resolution();
                default -> throw ErrorCode.BAD_OPERAND.error("a domain has .lo, .hi and .resolution");
            };
        }
        return new BandTerms(place).member(source.cells(), name);
    }

    @Override
    public WcpsTerm visitPrefix(PrefixContext prefix) {
        String operator = prefix.operator.getText().toLowerCase(Locale.ROOT);
        if (operator.equals("-") && prefix.operand instanceof NumberContext number) {
            return CoverageTerm.number(WcpsLiterals.number(true, number.token));
        }
        CoverageTerm operand = cells(prefix.operand);
        if (prefix.operator.getType() == WcpsLexer.CAST) {
            return new InducedTerms(place).cast(WcpsLiterals.type(prefix.operator), operand);
        }
        return operator.equals("+") ? operand : new InducedTerms(place).operation(operator, List.of(operand));
    }

    @Override
    public WcpsTerm visitInfix(InfixContext infix) {
        String operator = infix.operator.getText().toLowerCase(Locale.ROOT).replace("<>", "!=");
        WcpsTerm left = scope.term(infix.left);
        if (left instanceof TextTerm ours && (operator.equals("=") || operator.equals("!="))) {
            return ours.equalTo(scope.term(infix.right).as(TextTerm.class, "a string"), operator);
        }
        return new InducedTerms(place).operation(operator, List.of(left.cells(), cells(infix.right)));
    }

    @Override
    public WcpsTerm visitNullTest(NullTestContext test) {
        return new InducedTerms(place)
                .operation(test.NOT() == null ? "is null" : "is not null", List.of(cells(test.operand)));
    }

    /** Where scalars choose among coverages, which may lie anywhere, the choice is made now. */
    @Override
    public WcpsTerm visitSwitch(SwitchContext choice) {
        List<CoverageTerm> conditions =
                choice.branches.stream().map(branch -> cells(branch.condition)).toList();
        List<WcpsTerm> results = Stream.concat(
                        choice.branches.stream().map(branch -> branch.result), Stream.of(choice.otherwise))
                .map(scope::term)
                .toList();
        boolean isClosed = conditions.stream()
                .allMatch(condition ->
                        condition.isScalar() && condition.iterators().isEmpty());
        long grids = results.stream()
                .map(result -> result instanceof CoverageTerm cells ? cells.axes() : result)
                .distinct()
                .count();
        if (isClosed && grids > 1) {
            return results.get(IntStream.range(0, conditions.size())
                    .filter(n -> scope.trees().holds(conditions.get(n)))
                    .findFirst()
                    .orElse(conditions.size()));
        }
        return new InducedTerms(place)
                .choice(conditions, results.stream().map(WcpsTerm::cells).toList());
    }

    @Override
    public WcpsTerm visitConstructor(ConstructorContext constructor) {
        return new ConstructedTerms(scope, place).coverage(constructor);
    }

    @Override
    public WcpsTerm visitValueList(ValueListContext list) {
        return new ConstructedTerms(scope, place).valueList(list);
    }

    @Override
    public WcpsTerm visitCondenser(CondenserContext condenser) {
        return new ConstructedTerms(scope, place).condense(condenser);
    }

    @Override
    public WcpsTerm visitSort(SortContext sort) {
        return new ConstructedTerms(scope, place).sort(sort);
    }

    @Override
    public WcpsTerm visitFlip(FlipContext flip) {
        CoverageTerm source = scope.term(flip.operand, WcpsTerm::array);
        return WcpsScope.at(
                flip.word().start,
                () -> new SubsetTerms(scope.trees(), place)
                        .flip(source, flip.word().getText()));
    }

    @Override
    public WcpsTerm visitPolygons(PolygonsContext polygons) {
        return WcpsLiterals.polygons(polygons);
    }

    @Override
    public WcpsTerm visitLine(LineContext line) {
        if (line.WORD() != null && !line.WORD().getText().equalsIgnoreCase("z")) {
            throw ErrorCode.UNEXPECTED_TOKEN.error("only Z may stand between LINESTRING and its vertices");
        }
        return WcpsLiterals.line(line.ring());
    }

    @Override
    public WcpsTerm visitCall(CallContext call) {
        return WcpsFunctions.call(new WrittenCall(scope, call, place));
    }

    @Override
    public WcpsTerm visitVariable(VariableContext variable) {
        return scope.variable(WcpsScope.name(variable));
    }

    @Override
    public WcpsTerm visitParameter(ParameterContext parameter) {
        throw ErrorCode.BAD_UPLOAD
                .error("the request has no text for %.20s", parameter.getText())
                .advise("Send it in the field that has its number for a name. A file is read by decode.");
    }

    @Override
    public WcpsTerm visitNumber(NumberContext number) {
        return CoverageTerm.number(WcpsLiterals.number(false, number.token));
    }

    @Override
    public WcpsTerm visitText(TextContext text) {
        return TextTerm.of(WcpsLiterals.string(text.start));
    }

    @Override
    public WcpsTerm visitGroup(GroupContext group) {
        return scope.term(group.expression());
    }

    /** Braces that are no argument of a function list bands. */
    @Override
    public WcpsTerm visitBraces(BracesContext braces) {
        List<CoverageTerm> members = new ArrayList<>();
        for (SelectionContext item : WrittenSubsets.items(braces)) {
            if (item.expression() == null) {
                throw ErrorCode.UNEXPECTED_TOKEN
                        .error("a band is needed here, such as red: c.0")
                        .at(GuardedWcpsParser.place(item.start));
            }
            members.add(BandTerms.named(
                    item.label == null ? "band" + (members.size() + 1) : item.label.getText(),
                    cells(item.expression())));
        }
        if (members.isEmpty()) {
            throw ErrorCode.UNEXPECTED_TOKEN.error("these braces need a band, as in {red: c.0}");
        }
        return new BandTerms(place).build(members);
    }

    @Override
    public WcpsTerm visitBrackets(BracketsContext brackets) {
        return new WrittenSubsets(scope).of(brackets.selections());
    }
}
