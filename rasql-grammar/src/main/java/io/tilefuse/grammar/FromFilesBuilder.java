package io.tilefuse.grammar;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.support.Suggestions;
import io.tilefuse.grammar.generated.RasqlLexer;
import io.tilefuse.grammar.generated.RasqlParser.FileItemContext;
import io.tilefuse.grammar.generated.RasqlParser.FileListContext;
import io.tilefuse.grammar.generated.RasqlParser.SourceContext;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.grammar.syntax.FromFiles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.antlr.v4.runtime.Token;

/** Makes the syntax tree of files in a {@code from} clause. */
final class FromFilesBuilder {
    static final String EXAMPLE = "files(\"scenes\", pattern(\"{band}_{time}.tif\"), variable(\"a\", \"b\"), raw) as s";

    private static final List<String> OPTIONS =
            List.of("pattern", "variable", "raw", "overlap", "like", "crs", "step", "method");

    private static final String MOSAIC_EXAMPLE =
            "For example: overlap(last), like(dem), crs(\"EPSG:3035\"), step(30), method(bilinear).";

    private final List<Expression> paths = new ArrayList<>();
    private final List<Expression> variables = new ArrayList<>();
    private final Map<String, List<Expression>> mosaic = new HashMap<>();
    private Optional<Expression> pattern = Optional.empty();
    private boolean raw;

    private FromFilesBuilder() {}

    static FromFiles build(SourceContext source) {
        FromFilesBuilder files = new FromFilesBuilder();
        if (source.path != null) {
            files.paths.add(string(source.path));
        } else {
            files.addAll(source.files);
        }
        if (source.alias == null) {
            throw mistake(source.start, "files need a variable", "Write as c after them, and call the array c.");
        }
        return new FromFiles(
                Tokens.position(source.start),
                files.paths,
                files.pattern,
                files.variables,
                files.raw,
                files.mosaic,
                Tokens.identifier(source.alias));
    }

    private void addAll(FileListContext list) {
        if (!Tokens.lowerCase(list.function).equals("files")) {
            throw Tokens.unexpected(list.function, "a collection, a path in double quotes or files")
                    .advise("For example: " + EXAMPLE);
        }
        for (FileItemContext item : list.items) {
            if (item.path != null) {
                paths.add(string(item.path));
            } else {
                addOption(
                        item.option.start,
                        item.values.stream().map(value -> value.start).toList());
            }
        }
        if (paths.isEmpty()) {
            throw mistake(list.function, "files needs a path", "For example: " + EXAMPLE);
        }
    }

    private void addOption(Token option, List<Token> values) {
        String name = Tokens.lowerCase(option);
        switch (name) {
            case "pattern" -> {
                if (values.size() != 1 || pattern.isPresent()) {
                    throw mistake(option, "files takes one pattern", "Write it as pattern(\"{band}_{time}.tif\").");
                }
                pattern = Optional.of(string(values.get(0)));
            }
            case "variable" -> {
                if (values.isEmpty()) {
                    throw mistake(option, "variable needs a name", "Write variable(\"a\") or variable(\"a\", \"b\").");
                }
                values.forEach(value -> variables.add(string(value)));
            }
            case "raw" -> {
                if (!values.isEmpty()) {
                    throw mistake(option, "raw takes no value", "Write the word alone, or leave it out.");
                }
                raw = true;
            }
            case "overlap", "like", "crs", "step", "method" -> {
                if (values.isEmpty() || values.size() > (name.equals("step") ? 2 : 1) || mosaic.containsKey(name)) {
                    throw mistake(option, "files takes " + name + " once, with its value", MOSAIC_EXAMPLE);
                }
                mosaic.put(name, values.stream().map(FromFilesBuilder::value).toList());
            }
            default ->
                throw Tokens.unexpected(
                                option, "a path in double quotes, or an option such as pattern, variable or overlap")
                        .advise(Suggestions.nearest(name, OPTIONS)
                                .map(meant -> "Did you mean " + meant + "?")
                                .orElse("For example: " + EXAMPLE));
        }
    }

    private static Expression value(Token token) {
        return isString(token) ? string(token) : new Expression.Text(Tokens.position(token), token.getText());
    }

    private static boolean isString(Token token) {
        return token.getType() == RasqlLexer.STRING || token.getType() == RasqlLexer.PARAMETER;
    }

    private static Expression string(Token token) {
        if (!isString(token)) {
            throw Tokens.unexpected(token, "a string in double quotes").advise("For example: " + EXAMPLE);
        }
        return token.getType() == RasqlLexer.STRING
                ? new Expression.Text(Tokens.position(token), Tokens.name(token))
                : ExpressionBuilder.parameter(token);
    }

    private static RasqlException mistake(Token place, String problem, String advice) {
        return ErrorCode.UNEXPECTED_TOKEN.error("%s", problem).advise(advice).at(Tokens.position(place));
    }
}
