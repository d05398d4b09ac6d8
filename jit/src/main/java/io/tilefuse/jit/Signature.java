package io.tilefuse.jit;

import io.tilefuse.jit.ir.LoopNest;
import io.tilefuse.jit.lower.BackEndLimits;
import io.tilefuse.jit.lower.Lowering;
import io.tilefuse.jit.lower.RowVariation;
import io.tilefuse.model.plan.Program;
import io.tilefuse.model.plan.Sink;
import io.tilefuse.model.plan.Step;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * All that a kernel depends on. An operand <em>varies</em> if it may change along the innermost axis; one that does not
 * has a stride of 0 there in every call.
 *
 * @param inputVaries one flag for each input slot
 * @param rampVaries one flag for each ramp slot
 */
public record Signature(Program program, List<Boolean> inputVaries, List<Boolean> rampVaries, boolean outputVaries) {
    public Signature {
        inputVaries = List.copyOf(inputVaries);
        rampVaries = List.copyOf(rampVaries);
    }

    /** A short name that is the same in every process. */
    public String id() {
        return HexFormat.of().toHexDigits(toString().hashCode());
    }

    LoopNest lower(BackEndLimits target) {
        return Lowering.lower(program, new RowVariation(inputVaries, rampVaries, outputVaries), target);
    }

    /** The operations and sinks, such as {@code v2 = less:bool(in0[i]:float, arg0:float); out0[i] = v2}. */
    @Override
    public String toString() {
        StringJoiner text = new StringJoiner("; ");
        for (int step = 0; step < program.steps().size(); step++) {
            if (program.steps().get(step) instanceof Step.Operation operation) {
                String operands = operation.operands().stream().map(this::name).collect(Collectors.joining(", "));
                text.add(name(step) + " = " + operation.primitive() + ":" + operation.type() + "(" + operands + ")");
            }
        }
        for (int output = 0; output < program.sinks().size(); output++) {
            text.add("out" + output + index(outputVaries)
                    + describe(program.sinks().get(output)));
        }
        return text.toString();
    }

    private String describe(Sink sink) {
        if (sink instanceof Sink.Scatter scatter) {
            return "[" + name(scatter.key()) + "] = " + scatter.reducer() + " of " + name(sink.value());
        }
        return " = " + (sink instanceof Sink.Reduce reduce ? reduce.reducer() + " of " : "") + name(sink.value());
    }

    private String name(int place) {
        Step step = program.steps().get(place);
        if (step instanceof Step.Input input) {
            return "in" + input.slot() + index(inputVaries.get(input.slot())) + ":" + step.type();
        }
        if (step instanceof Step.Ramp ramp) {
            return "ramp" + ramp.slot() + index(rampVaries.get(ramp.slot())) + ":" + step.type();
        }
        return step instanceof Step.Argument argument ? "arg" + argument.slot() + ":" + step.type() : "v" + place;
    }

    private static String index(boolean varies) {
        return varies ? "[i]" : "";
    }
}
