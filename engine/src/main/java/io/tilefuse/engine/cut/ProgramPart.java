package io.tilefuse.engine.cut;

import io.tilefuse.model.plan.Access;
import io.tilefuse.model.plan.Fragment;
import io.tilefuse.model.plan.Linear;
import io.tilefuse.model.plan.Program;
import io.tilefuse.model.plan.Sink;
import io.tilefuse.model.plan.Step;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The steps of a fragment that some of its values need, as a program with slots of its own. */
public record ProgramPart(Program program, List<Access> inputs, List<Linear> ramps, List<Long> arguments) {
    /**
     * @param stored the steps whose values the part stores
     * @param given the steps that it does not compute. They become its inputs, in this order, and hide all of the fragment's
     */
    static ProgramPart of(Fragment whole, List<Integer> stored, List<Integer> given) {
        List<Step> all = whole.program().steps();
        long[] values = whole.arguments();
        List<Step> steps = new ArrayList<>();
        List<Access> inputs = new ArrayList<>();
        List<Linear> ramps = new ArrayList<>();
        List<Long> arguments = new ArrayList<>();
        int[] places = new int[all.size()];
        for (int place : needed(all, stored, given).stream().toArray()) {
            Step step = all.get(place);
            places[place] = steps.size();
            if (given.contains(place)) {
                steps.add(new Step.Input(step.type(), given.indexOf(place)));
            } else if (step instanceof Step.Input input) {
                steps.add(new Step.Input(step.type(), inputs.size()));
                inputs.add(whole.inputs().get(input.slot()));
            } else if (step instanceof Step.Ramp ramp) {
                steps.add(new Step.Ramp(step.type(), ramps.size()));
                ramps.add(whole.ramps().get(ramp.slot()));
            } else if (step instanceof Step.Argument argument) {
                steps.add(new Step.Argument(step.type(), arguments.size()));
                arguments.add(values[argument.slot()]);
            } else if (step instanceof Step.Operation operation) {
                steps.add(new Step.Operation(
                        step.type(),
                        operation.primitive(),
                        operation.operands().stream()
                                .map(operand -> places[operand])
                                .toList()));
            }
        }
        List<Sink> sinks = stored.stream()
                .<Sink>map(value -> new Sink.Store(places[value]))
                .toList();
        return new ProgramPart(new Program(steps, sinks), inputs, ramps, arguments);
    }

    private static BitSet needed(List<Step> steps, List<Integer> stored, List<Integer> given) {
        BitSet needed = new BitSet();
        stored.forEach(needed::set);
        for (int place = steps.size() - 1; place >= 0; place--) {
            if (needed.get(place) && !given.contains(place) && steps.get(place) instanceof Step.Operation operation) {
                operation.operands().forEach(needed::set);
            }
        }
        return needed;
    }
}
