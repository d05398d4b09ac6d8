package io.tilefuse.jit.lower;

import io.tilefuse.api.type.Atom;
import io.tilefuse.jit.ir.CallerStream;
import io.tilefuse.jit.ir.CallerStream.Role;
import io.tilefuse.jit.ir.ChangeRate;
import io.tilefuse.jit.ir.Instruction;
import io.tilefuse.jit.ir.Instruction.Load;
import io.tilefuse.jit.ir.Instruction.Place;
import io.tilefuse.jit.ir.Instruction.Reduce;
import io.tilefuse.jit.ir.Instruction.Store;
import io.tilefuse.jit.ir.LoopNest;
import io.tilefuse.jit.ir.MachineType;
import io.tilefuse.model.plan.Program;
import io.tilefuse.model.plan.Sink;
import io.tilefuse.model.plan.Step;
import io.tilefuse.model.tree.Reducer;
import java.util.ArrayList;
import java.util.List;

/** Turns a program's steps and sinks into a graph of instructions. */
final class Translation {
    private final Graph graph = new Graph();
    private final MachineTypes types = new MachineTypes(graph);
    private final List<LoweredValue> values = new ArrayList<>();
    private final RowVariation variation;

    private Translation(RowVariation variation) {
        this.variation = variation;
    }

    static Graph translate(Program program, RowVariation variation) {
        Translation translation = new Translation(variation);
        for (Step step : program.steps()) {
            translation.values.add(translation.value(step));
        }
        for (int output = 0; output < program.sinks().size(); output++) {
            translation.graph.add(translation.effect(program.sinks().get(output), output));
        }
        return translation.graph;
    }

    private LoweredValue value(Step step) {
        if (step instanceof Step.Operation operation) {
            List<LoweredValue> operands =
                    operation.operands().stream().map(values::get).toList();
            return types.apply(operation.primitive(), step.type(), operands);
        }
        int number = graph.add(load(step));
        return new LoweredValue(step.type(), step.type() == Atom.BOOL ? types.toBool(number) : number);
    }

    private Load load(Step step) {
        if (step instanceof Step.Input input) {
            return load(new CallerStream(
                    Role.INPUT, input.slot(), step.type(), variation.inputs().get(input.slot())));
        }
        if (step instanceof Step.Ramp ramp) {
            return load(new CallerStream(
                    Role.RAMP, ramp.slot(), step.type(), variation.ramps().get(ramp.slot())));
        }
        return new Load(ChangeRate.CALL, step.type(), ((Step.Argument) step).slot());
    }

    private Load load(CallerStream port) {
        return new Load(port.varies() ? ChangeRate.CELL : ChangeRate.ROW, port.cell(), graph.stream(port));
    }

    private Instruction effect(Sink sink, int output) {
        LoweredValue value = values.get(sink.value());
        Atom cell = value.atom();
        MachineType type = MachineType.of(cell);
        boolean varies = variation.outputs();
        if (sink instanceof Sink.Scatter scatter) {
            int stream = graph.stream(new CallerStream(Role.SCATTER, output, cell, varies));
            List<Integer> operands = List.of(types.toCell(value), types.toCell(values.get(scatter.key())));
            return new Reduce(
                    type, scatter.reducer(), varies ? Place.CELL_PLUS_KEY : Place.ROW_PLUS_KEY, stream, operands);
        }
        if (sink instanceof Sink.Reduce reduce) {
            int stream = graph.stream(new CallerStream(varies ? Role.ACCUMULATE : Role.FOLD, output, cell, varies));
            int operand = !varies && foldsAsHeld(value, reduce.reducer()) ? value.node() : types.toCell(value);
            return new Reduce(type, reduce.reducer(), varies ? Place.CELL : Place.STRIP, stream, List.of(operand));
        }
        return new Store(
                ChangeRate.CELL,
                cell,
                graph.stream(new CallerStream(Role.STORE, output, cell, true)),
                types.toCell(value));
    }

    /** Whether a strip of the value can be combined without widening it first, and gains by that. */
    private boolean foldsAsHeld(LoweredValue value, Reducer reducer) {
        List<Integer> operands = graph.get(value.node()).operands();
        if (!operands.isEmpty() && graph.isWide(operands.get(0))) {
            return false;
        }
        return switch (reducer) {
            case SUM -> value.range().magnitude() * LoopNest.LONGEST_STRIP <= Integer.MAX_VALUE;
            case MIN, MAX -> true;
            case PRODUCT -> false;
        };
    }
}
