package io.tilefuse.binder.bind;

import io.tilefuse.binder.value.Value;
import io.tilefuse.grammar.syntax.Expression;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a name after {@code let} stands for. It is bound when it is first used, and all uses share its trees. */
final class LetValue implements Supplier<Value> {
    private final Expression definition;
    private final Binder scope;
    private final Placements placements;
    private @Nullable Value value;

    LetValue(Expression definition, Binder scope, Placements placements) {
        this.definition = definition;
        this.scope = scope;
        this.placements = placements;
    }

    @Override
    public Value get() {
        if (value == null) {
            value = placements.bounded(scope.bind(definition));
        }
        return value;
    }
}
