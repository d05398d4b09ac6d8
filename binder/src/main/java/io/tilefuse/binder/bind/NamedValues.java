package io.tilefuse.binder.bind;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.binder.contract.Binding;
import io.tilefuse.binder.contract.Environment;
import io.tilefuse.binder.contract.FromArray;
import io.tilefuse.binder.contract.ViewBinding;
import io.tilefuse.binder.value.Value;
import io.tilefuse.grammar.syntax.Let;
import io.tilefuse.optimizer.analysis.Integers;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives a statement's names their values: the variables of {@code from}, and the names after {@code let}. A view or a
 * {@code let} is bound when it is first used, and all uses share its trees. They fuse with what reads them, so a trim
 * of a view reads only the tiles under the trim.
 */
final class NamedValues {
    private final Environment environment;
    private final CellPlanner planning;
    private final Integers integers = new Integers();
    private final Placements placements = new Placements();
    private final Map<ViewBinding, Supplier<Value>> views = new HashMap<>();

    NamedValues(Environment environment, CellPlanner planning) {
        this.environment = environment;
        this.planning = planning;
    }

    /** The binder of a query, which sees these names and no others. */
    Binder scope(Map<String, FromArray> variables, List<Let> lets) {
        Map<String, Supplier<Value>> names = new LinkedHashMap<>();
        variables.forEach((name, array) -> names.put(name, valueOf(array)));
        for (Let let : lets) {
            Binder before = new Binder(environment, planning, integers, variables, Map.copyOf(names), false);
            if (names.put(let.name().name(), new Once(() -> before.bind(let.value()))) != null) {
                throw ErrorCode.REPEATED_NAME
                        .error("the variable %s is declared twice", let.name().name())
                        .advise("Choose another name after let.")
                        .at(let.name().position());
            }
        }
        return new Binder(environment, planning, integers, variables, names, false);
    }

    private Supplier<Value> valueOf(FromArray array) {
        if (array instanceof ViewBinding view) {
            return views.computeIfAbsent(view, key -> new Once(() -> bind(view)));
        }
        Value cells = ((Binding) array).cells();
        return () -> cells;
    }

    private Value bind(ViewBinding view) {
        try {
            return scope(view.variables(), view.query().lets())
                    .viewResult(view.query().result());
        } catch (RasqlException mistake) {
            throw ViewBinding.within(view.name(), mistake);
        }
    }

    private final class Once implements Supplier<Value> {
        private final Supplier<Value> binding;
        private @Nullable Value value;

        Once(Supplier<Value> binding) {
            this.binding = binding;
        }

        @Override
        public Value get() {
            if (value == null) {
                value = placements.bounded(binding.get());
            }
            return value;
        }
    }
}
