package io.tilefuse.grammar.syntax;

import io.tilefuse.api.support.Position;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * {@code files("a", "b", pattern("..."), variable("a", "b"), raw) as s}, or a path alone: the one array that an import
 * would make. Each expression is a {@link Expression.Parameter}, or a {@link Expression.Text} without its escapes.
 *
 * @param mosaic the values of {@code overlap}, {@code like} and the other options of a mosaic. Words and numbers are texts too
 */
public record FromFiles(
        Position position,
        List<Expression> paths,
        Optional<Expression> pattern,
        List<Expression> variables,
        boolean raw,
        Map<String, List<Expression>> mosaic,
        Identifier variable)
        implements From {
    public FromFiles {
        paths = List.copyOf(paths);
        variables = List.copyOf(variables);
        mosaic = Map.copyOf(mosaic);
    }
}
