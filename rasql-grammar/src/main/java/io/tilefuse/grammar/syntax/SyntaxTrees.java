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
        List<Expression> arguments = List.of(
                select.result(),
                new Expression.Text(Position.NOWHERE, format.name()),
                new Expression.Text(Position.NOWHERE, withoutEscapedQuotes(format.options())));
        Expression file = new Expression.Call(Position.NOWHERE, ENCODE, arguments, Reduction.NONE, Optional.empty());
        return new Statement.Select(file, Optional.empty(), false, select.from(), select.lets(), select.where());
    }

    /** To {@code encode}, a backslash before a quote is rasql's. So JSON's own escapes of those two are respelled. */
    private static String withoutEscapedQuotes(String json) {
        return json.replace("\\\\", "\\u005c").replace("\\\"", "\\u0022");
    }
}
