package io.tilefuse.grammar.syntax;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.ExportFormat;
import io.tilefuse.api.support.Position;
import java.util.List;
import java.util.Optional;

/** Statements that programs make. Their own nodes are {@linkplain Position#NOWHERE nowhere}, and a user's keep their places. */
public final class SyntaxTrees {
    private static final String ENCODE = "encode";

    private SyntaxTrees() {}

    /** {@code select c from collection as c}. */
    public static Statement.Select selectAll(String collection) {
        Identifier variable = new Identifier(Position.NOWHERE, "c");
        return new Statement.Select(
                new Expression.Name(Position.NOWHERE, variable.name()),
                Optional.empty(),
                false,
                List.of(new FromCollection(new Identifier(Position.NOWHERE, collection), variable)),
                List.of(),
                Optional.empty());
    }

    /**
     * A {@code select} with {@code encode} around its result, unless it has one there.
     *
     * @throws io.tilefuse.api.RasqlException if the statement is of another kind
     */
    public static Statement.Select encoded(Statement statement, ExportFormat format) {
        if (!(statement instanceof Statement.Select select) || select.into().isPresent()) {
            throw ErrorCode.UNEXPECTED_TOKEN
                    .error("only a select can be exported")
                    .advise("Write it like select c from cube as c.");
        }
        Expression bare = select.result() instanceof Expression.Labelled labelled ? labelled.source() : select.result();
        if (bare instanceof Expression.Call call && call.function().equals(ENCODE)) {
            return select;
        }
        Expression file = encode(Position.NOWHERE, select.result(), format.name(), format.options());
        return new Statement.Select(file, Optional.empty(), false, select.from(), select.lets(), select.where());
    }

    /** A call of {@code encode}, whose options are plain JSON. */
    public static Expression encode(Position place, Expression source, String format, String options) {
        List<Expression> arguments = List.of(
                source, new Expression.Text(place, format), new Expression.Text(place, withoutEscapedQuotes(options)));
        return new Expression.Call(place, ENCODE, arguments, Reduction.NONE, Optional.empty());
    }

    /** To {@code encode}, a backslash before a quote is rasql's. So JSON's own escapes of those two are respelled. */
    private static String withoutEscapedQuotes(String json) {
        return json.replace("\\\\", "\\u005c").replace("\\\"", "\\u0022");
    }
}
