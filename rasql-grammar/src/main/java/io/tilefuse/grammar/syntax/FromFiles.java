package io.tilefuse.grammar.syntax;

import io.tilefuse.api.support.Position;
import java.util.List;
import java.util.Optional;

/**
 * {@code files("a", "b", pattern("..."), variable("a", "b"), raw) as s}, or a path alone: the one array that an import
 * would make. Each expression is a {@link Expression.Parameter}, or a {@link Expression.Text} without its escapes.
 */
public record FromFiles(
        Position position,
        List<Expression> paths,
        Optional<Expression> pattern,
        List<Expression> variables,
        boolean raw,
        Identifier variable)
        implements From {
    public FromFiles {
        paths = List.copyOf(paths);
        variables = List.copyOf(variables);
    }
}
