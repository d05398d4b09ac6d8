package io.tilefuse.ogc.coverage;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Suggestions;
import io.tilefuse.engine.statement.ForeignStatement;
import io.tilefuse.grammar.syntax.SyntaxTrees;
import io.tilefuse.model.exchange.ArrayOutline;

/** The coverages of one snapshot: each collection or view that has exactly one array. Ask within {@code attempt}. */
public record Coverages(ForeignStatement statement) {
    public GridCoverage named(String name) {
        return GridCoverage.of(name, outline(name));
    }

    /** The array of a coverage, or else an error that suggests another name. */
    public ArrayOutline outline(String name) {
        if (!statement.has(name)) {
            throw ErrorCode.UNKNOWN_COLLECTION
                    .error("there is no coverage %.100s", name)
                    .advise(Suggestions.forName(name, statement.names()));
        }

        return statement
                .outline(SyntaxTrees.selectAll(name))
                .orElseThrow(() -> ErrorCode.UNKNOWN_COLLECTION
                        .error("%s is no coverage, since it does not have exactly one array", name)
                        .advise("Create a view that picks one."));
    }
}
