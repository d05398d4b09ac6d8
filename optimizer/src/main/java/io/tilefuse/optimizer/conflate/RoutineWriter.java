package io.tilefuse.optimizer.conflate;

import io.tilefuse.model.plan.Program;
import io.tilefuse.model.plan.Routine;
import io.tilefuse.model.plan.Sink;
import io.tilefuse.model.plan.Step;
import io.tilefuse.model.tree.Apply;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Placeholder;
import io.tilefuse.model.tree.Read;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes trees of constants and placeholders as a routine that stores them. A placeholder's number is its input slot. */
final class RoutineWriter {
    private final List<Step> steps = new ArrayList<>();
    private final List<Long> arguments = new ArrayList<>();
    private final Map<Expr, Integer> stepOf = new HashMap<>();

    private RoutineWriter() {}

    static Routine write(List<Expr> trees) {
        RoutineWriter writer = new RoutineWriter();
        List<Sink> sinks = trees.stream()
                .<Sink>map(tree -> new Sink.Store(writer.use(tree)))
                .toList();
        return new Routine(new Program(writer.steps, sinks), List.copyOf(writer.arguments));
    }

    private int use(Expr node) {
        Integer known = stepOf.get(node);
        if (known != null) {
            return known;
        }
        Step step = step(node);
        steps.add(step);
        stepOf.put(node, steps.size() - 1);
        return steps.size() - 1;
    }

    private Step step(Expr node) {
        if (node instanceof Constant constant) {
            arguments.add(constant.bits());
            return new Step.Argument(node.type(), arguments.size() - 1);
        }
        if (node instanceof Apply apply) {
            return new Step.Operation(
                    node.type(),
                    apply.primitive(),
                    apply.operands().stream().map(this::use).toList());
        }
        return new Step.Input(node.type(), ((Placeholder) ((Read) node).source()).number());
    }
}
