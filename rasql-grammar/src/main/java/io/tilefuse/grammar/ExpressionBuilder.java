package io.tilefuse.grammar;

import static io.tilefuse.grammar.Tokens.position;

import io.tilefuse.api.support.Position;
import io.tilefuse.grammar.generated.RasqlLexer;
import io.tilefuse.grammar.generated.RasqlParser.ArrayContext;
import io.tilefuse.grammar.generated.RasqlParser.AxisNameContext;
import io.tilefuse.grammar.generated.RasqlParser.BoundsContext;
import io.tilefuse.grammar.generated.RasqlParser.BranchContext;
import io.tilefuse.grammar.generated.RasqlParser.CallContext;
import io.tilefuse.grammar.generated.RasqlParser.CaseContext;
import io.tilefuse.grammar.generated.RasqlParser.CastContext;
import io.tilefuse.grammar.generated.RasqlParser.ClipContext;
import io.tilefuse.grammar.generated.RasqlParser.ConcatContext;
import io.tilefuse.grammar.generated.RasqlParser.CondenseContext;
import io.tilefuse.grammar.generated.RasqlParser.ExpressionContext;
import io.tilefuse.grammar.generated.RasqlParser.FieldContext;
import io.tilefuse.grammar.generated.RasqlParser.FlipContext;
import io.tilefuse.grammar.generated.RasqlParser.InfixContext;
import io.tilefuse.grammar.generated.RasqlParser.IsNullContext;
import io.tilefuse.grammar.generated.RasqlParser.LabelContext;
import io.tilefuse.grammar.generated.RasqlParser.LetItemContext;
import io.tilefuse.grammar.generated.RasqlParser.LetsContext;
import io.tilefuse.grammar.generated.RasqlParser.ListContext;
import io.tilefuse.grammar.generated.RasqlParser.LiteralContext;
import io.tilefuse.grammar.generated.RasqlParser.MarrayContext;
import io.tilefuse.grammar.generated.RasqlParser.MemberContext;
import io.tilefuse.grammar.generated.RasqlParser.NullValuesContext;
import io.tilefuse.grammar.generated.RasqlParser.OidContext;
import io.tilefuse.grammar.generated.RasqlParser.OperationContext;
import io.tilefuse.grammar.generated.RasqlParser.OrdinateContext;
import io.tilefuse.grammar.generated.RasqlParser.OutcomeContext;
import io.tilefuse.grammar.generated.RasqlParser.ParameterContext;
import io.tilefuse.grammar.generated.RasqlParser.ParenthesizedContext;
import io.tilefuse.grammar.generated.RasqlParser.PrefixContext;
import io.tilefuse.grammar.generated.RasqlParser.ReferenceContext;
import io.tilefuse.grammar.generated.RasqlParser.SdomSubsetContext;
import io.tilefuse.grammar.generated.RasqlParser.SelContext;
import io.tilefuse.grammar.generated.RasqlParser.SortContext;
import io.tilefuse.grammar.generated.RasqlParser.StructContext;
import io.tilefuse.grammar.generated.RasqlParser.SubsetContext;
import io.tilefuse.grammar.generated.RasqlParser.TextContext;
import io.tilefuse.grammar.generated.RasqlParser.VariablesContext;
import io.tilefuse.grammar.generated.RasqlParserBaseVisitor;
import io.tilefuse.grammar.syntax.AxisName;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.grammar.syntax.IteratorDeclaration;
import io.tilefuse.grammar.syntax.Let;
import io.tilefuse.grammar.syntax.Reduction;
import io.tilefuse.grammar.syntax.When;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;
import org.jspecify.annotations.Nullable;

/** Makes an expression's syntax tree from what the parser matched. */
final class ExpressionBuilder extends RasqlParserBaseVisitor<Expression> {
    /** Nested calls each keep their own text, so without a bound they would take quadratic memory. */
    private static final int LONGEST_KEPT_CALL = 1000;

    private final SubsetReader subsets = new SubsetReader(this);
    private final SyntaxLimit depthLimit;

    /** How long a chain of operations each name after {@code let} stands for. */
    private final Map<String, Integer> letDepths = new HashMap<>();

    private int depth;
    private int deepest;

    ExpressionBuilder(TextLimits limits) {
        this.depthLimit = SyntaxLimit.depth(limits);
    }

    Expression build(ExpressionContext expression) {
        if (expression.colon == null) {
            return build(expression.lo);
        }
        return new Expression.Range(
                position(expression.colon),
                expression.lo == null ? new Expression.Star(position(expression.start)) : build(expression.lo),
                expression.hi == null ? new Expression.Star(position(expression.stop)) : build(expression.hi));
    }

    Optional<Expression> optional(@Nullable ExpressionContext expression) {
        return expression == null ? Optional.empty() : Optional.of(build(expression));
    }

    Expression build(OperationContext operation) {
        reach(depth++, operation.stop);
        Expression built = operation.accept(this);
        depth--;
        return built;
    }

    private void reach(int level, Token place) {
        depthLimit.check(level, place);
        deepest = Math.max(deepest, level);
    }

    /** These must be built before the expressions that use them, whose chains of operations they lengthen. */
    List<Let> lets(@Nullable LetsContext clause) {
        List<Let> lets = new ArrayList<>();
        for (LetItemContext definition : clause == null ? List.<LetItemContext>of() : clause.items) {
            SyntaxLimit.LETS.check(lets.size() + 1, definition.start);
            deepest = 0;
            lets.add(new Let(Tokens.identifier(definition), build(definition.value)));
            letDepths.put(definition.start.getText(), deepest);
        }
        return lets;
    }

    /** The expression itself, if it is given neither a name nor units. */
    static Expression labelled(Expression source, @Nullable LabelContext name, @Nullable Token units) {
        Token first = name == null ? units : name.start;
        return first == null
                ? source
                : new Expression.Labelled(
                        position(first),
                        source,
                        Optional.ofNullable(name).map(label -> Tokens.name(label.start)),
                        Optional.ofNullable(units).map(Tokens::unescaped));
    }

    List<Expression> all(List<ExpressionContext> expressions) {
        List<Expression> built = new ArrayList<>(expressions.size());
        for (ExpressionContext expression : expressions) {
            built.add(build(expression));
        }
        return built;
    }

    @Override
    public Expression visitSubset(SubsetContext subset) {
        return subsets.subset(build(subset.operand), subset.selector);
    }

    @Override
    public Expression visitSdomSubset(SdomSubsetContext subset) {
        Position position = position(subset.function);
        Expression source = build(subset.operand);
        return new Expression.Subset(
                position,
                source,
                new Expression.Call(
                        position, "sdom", List.of(build(subset.argument)), Reduction.NONE, Optional.empty()));
    }

    @Override
    public Expression visitField(FieldContext field) {
        String name;
        if (field.field != null) {
            name = Tokens.name(field.field.start);
        } else if (field.number != null) {
            name = digits(field.number);
        } else {
            name = field.dot.getText().substring(1);
        }
        return new Expression.Field(position(field.dot), build(field.operand), name);
    }

    @Override
    public Expression visitNullValues(NullValuesContext clause) {
        return new Expression.NullValues(
                position(clause.nulls.start), build(clause.operand), NullSets.build(clause.nulls));
    }

    @Override
    public Expression visitCast(CastContext cast) {
        return new Expression.Cast(position(cast.start), TypeReader.name(cast.type), build(cast.operand));
    }

    @Override
    public Expression visitPrefix(PrefixContext prefix) {
        Token operator = prefix.operator;
        if (operator.getType() == RasqlLexer.PLUS) {
            return build(prefix.operand);
        }
        if (operator.getType() == RasqlLexer.MINUS
                && prefix.operand instanceof LiteralContext literal
                && literal.start.getType() != RasqlLexer.BOOL) {
            return LiteralValue.of(operator, literal.start).at(operator);
        }
        return new Expression.Operation(position(operator), Tokens.lowerCase(operator), List.of(build(prefix.operand)));
    }

    @Override
    public Expression visitInfix(InfixContext infix) {
        String operator = switch (infix.operator.getType()) {
            case RasqlLexer.IS -> "=";
            case RasqlLexer.UNEQUAL -> "!=";
            default -> Tokens.lowerCase(infix.operator);
        };
        return new Expression.Operation(
                position(infix.operator), operator, List.of(build(infix.left), build(infix.right)));
    }

    @Override
    public Expression visitIsNull(IsNullContext test) {
        String operator = test.negation == null ? "is null" : "is not null";
        return new Expression.Operation(position(test.operator), operator, List.of(build(test.operand)));
    }

    @Override
    public Expression visitMarray(MarrayContext marray) {
        return new Expression.Marray(position(marray.start), variables(marray.over), build(marray.body));
    }

    @Override
    public Expression visitCondense(CondenseContext condense) {
        return new Expression.Condense(
                position(condense.start),
                Tokens.lowerCase(condense.operator),
                variables(condense.over),
                optional(condense.filter),
                build(condense.body));
    }

    @Override
    public Expression visitSort(SortContext sort) {
        boolean descending = sort.order != null && sort.order.getType() == RasqlLexer.DESC;
        String variable = sort.coordinate.start.getText();
        return new Expression.Sort(
                position(sort.start), build(sort.operand), axis(sort.axis.axis), variable, descending, build(sort.key));
    }

    @Override
    public Expression visitConcat(ConcatContext concat) {
        return new Expression.Concat(position(concat.start), all(concat.operands), axis(concat.axis.axis));
    }

    @Override
    public Expression visitFlip(FlipContext flip) {
        return new Expression.Flip(position(flip.start), build(flip.operand), axis(flip.axis.axis));
    }

    @Override
    public Expression visitCase(CaseContext choice) {
        Optional<Expression> subject = optional(choice.subject);
        List<When> branches = new ArrayList<>();
        for (BranchContext branch : choice.branches) {
            branches.add(new When(build(branch.condition), build(branch.result)));
        }
        return new Expression.Case(position(choice.start), subject, branches, build(choice.otherwise));
    }

    private Expression build(OutcomeContext outcome) {
        return outcome.value == null ? new Expression.Null(position(outcome.start)) : build(outcome.value);
    }

    @Override
    public Expression visitClip(ClipContext clip) {
        return new Expression.Clip(
                position(clip.start),
                build(clip.operand),
                new ShapeReader(this).build(clip.mask),
                clip.coordinates != null);
    }

    @Override
    public Expression visitCall(CallContext call) {
        Interval span = Interval.of(call.start.getStartIndex(), call.stop.getStopIndex());
        Optional<String> text = span.length() <= LONGEST_KEPT_CALL
                ? Optional.of(call.start.getInputStream().getText(span))
                : Optional.empty();
        return new Expression.Call(
                position(call.start),
                Tokens.lowerCase(call.start),
                all(call.arguments),
                new CoordinateClauses(this).reduction(call.clauses),
                text);
    }

    /** It is a call like any other, but that its corners are written as points. */
    @Override
    public Expression visitBounds(BoundsContext bounds) {
        return new Expression.Call(
                position(bounds.start),
                "bounds",
                bounds.sides.stream().map(this::ordinate).toList(),
                Reduction.NONE,
                Optional.empty());
    }

    @Override
    public Expression visitSel(SelContext sel) {
        return new Expression.Sel(
                position(sel.start),
                build(sel.operand),
                sel.selectors.stream()
                        .map(new CoordinateClauses(this)::criterion)
                        .toList());
    }

    @Override
    public Expression visitReference(ReferenceContext name) {
        reach(depth - 1 + letDepths.getOrDefault(name.start.getText(), 0), name.start);
        return new Expression.Name(position(name.start), name.start.getText());
    }

    @Override
    public Expression visitLiteral(LiteralContext literal) {
        return LiteralValue.of(null, literal.start).at(literal.start);
    }

    @Override
    public Expression visitText(TextContext text) {
        return new Expression.Text(position(text.start), Tokens.unquoted(text.start));
    }

    @Override
    public Expression visitParameter(ParameterContext parameter) {
        return parameter(parameter.start);
    }

    Expression ordinate(OrdinateContext ordinate) {
        if (ordinate.number != null) {
            return LiteralValue.of(ordinate.number).at(ordinate.start);
        }
        return ordinate.parameter == null ? build(ordinate.computed) : parameter(ordinate.parameter);
    }

    static Expression parameter(Token token) {
        String digits = token.getText().substring(1);
        if (digits.length() > 9 || Integer.parseInt(digits) == 0) {
            throw Tokens.unexpected(token, "the number of an array").advise(SyntaxSuggestions.PARAMETERS);
        }
        return new Expression.Parameter(position(token), Integer.parseInt(digits));
    }

    @Override
    public Expression visitArray(ArrayContext array) {
        return new Expression.ArrayLiteral(position(array.start), ((TokenReader.ArrayToken) array.start).cells);
    }

    @Override
    public Expression visitOid(OidContext literal) {
        String text = Tokens.unquoted(literal.oid);
        String number = text.substring(text.lastIndexOf('|') + 1);
        if (!number.matches("\\d{1,18}")) {
            throw Tokens.unexpected(literal.oid, "an OID").advise("Write one as <\"host|RASBASE|513\">.");
        }
        return new Expression.OidLiteral(position(literal.start), Long.parseLong(number));
    }

    @Override
    public Expression visitStruct(StructContext struct) {
        List<Expression> fields = new ArrayList<>();
        for (MemberContext member : struct.body.fields) {
            fields.add(labelled(build(member.value), member.field, member.units));
        }
        return new Expression.Struct(position(struct.start), fields);
    }

    @Override
    public Expression visitList(ListContext list) {
        return subsets.list(list.body);
    }

    @Override
    public Expression visitParenthesized(ParenthesizedContext parenthesized) {
        if (parenthesized.items.size() == 1) {
            return build(parenthesized.items.get(0));
        }
        if (!(parenthesized.getParent().getParent() instanceof CallContext call
                && Tokens.lowerCase(call.start).equals("percentile_cells"))) {
            throw Tokens.unexpected(parenthesized.commas.get(0), "an operator or ')'")
                    .advise("A point is written [1, 2], and a struct {1, 2}.");
        }
        return new Expression.Brackets(position(parenthesized.start), all(parenthesized.items));
    }

    private List<IteratorDeclaration> variables(VariablesContext variables) {
        return variables.items.stream()
                .map(variable -> new IteratorDeclaration(
                        position(variable.start), variable.start.getText(), build(variable.domain)))
                .toList();
    }

    static AxisName axis(AxisNameContext axis) {
        return new AxisName(position(axis.start), axis.number == null ? Tokens.name(axis.start) : digits(axis.number));
    }

    /** An integer in decimal and without its suffix. */
    private static String digits(Token integer) {
        return Long.toString(LiteralValue.whole(null, integer));
    }
}
