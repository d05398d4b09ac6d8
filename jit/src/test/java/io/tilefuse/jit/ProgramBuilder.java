package io.tilefuse.jit;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.plan.Program;
import io.tilefuse.model.plan.Sink;
import io.tilefuse.model.plan.Step;
import io.tilefuse.model.tree.Primitive;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes a program step by step. Each method returns the new step's place. */
final class ProgramBuilder {
    final List<Step> steps = new ArrayList<>();

    /** The bits of the arguments that must have a certain value, by slot. */
    final Map<Integer, Long> fixed = new HashMap<>();

    private final List<Boolean> inputs = new ArrayList<>();
    private final List<Boolean> ramps = new ArrayList<>();
    private int arguments;

    int input(Atom type) {
        return input(type, true);
    }

    int input(Atom type, boolean varies) {
        inputs.add(varies);
        return add(new Step.Input(type, inputs.size() - 1));
    }

    int ramp(Atom type, boolean varies) {
        ramps.add(varies);
        return add(new Step.Ramp(type, ramps.size() - 1));
    }

    int argument(Atom type) {
        return add(new Step.Argument(type, arguments++));
    }

    int number(Atom type, double value) {
        fixed.put(arguments, type.fromDouble(value));
        return argument(type);
    }

    int apply(Primitive primitive, Integer... operands) {
        Atom type = primitive.isComparison() ? Atom.BOOL : type(operands[operands.length - 1]);
        return add(new Step.Operation(type, primitive, List.of(operands)));
    }

    int convert(int value, Atom type) {
        return type(value) == type ? value : add(new Step.Operation(type, Primitive.CONVERT, List.of(value)));
    }

    Atom type(int value) {
        return steps.get(value).type();
    }

    Signature signature(boolean outputVaries, Sink... sinks) {
        return new Signature(new Program(steps, List.of(sinks)), inputs, ramps, outputVaries);
    }

    private int add(Step step) {
        steps.add(step);
        return steps.size() - 1;
    }
}
