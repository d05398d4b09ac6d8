package io.tilefuse.engine.task;

import io.tilefuse.api.type.Atom;
import io.tilefuse.jit.Signature;
import io.tilefuse.model.plan.Program;
import io.tilefuse.model.plan.Step;
import io.tilefuse.model.tree.Primitive;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The steps of a program that choose between two {@code long} arguments, as each test for an error does between its
 * number and 0. Such a test may cost more than the arithmetic that it guards, and in most boxes the summaries settle
 * it. A second kernel then runs, which takes the guards as further arguments and so leaves out all that leads to them.
 */
final class ErrorGuards {
    private final int[] places;

    ErrorGuards(Program program) {
        List<Step> steps = program.steps();
        this.places = IntStream.range(0, steps.size())
                .filter(n -> steps.get(n) instanceof Step.Operation choice
                        && choice.primitive() == Primitive.SELECT
                        && choice.type() == Atom.LONG
                        && steps.get(choice.operands().get(1)) instanceof Step.Argument
                        && steps.get(choice.operands().get(2)) instanceof Step.Argument)
                .toArray();
    }

    /** The signature of the second kernel, for a program that has so many arguments of its own. */
    Signature asArguments(Signature signature, int arguments) {
        List<Step> steps = new ArrayList<>(signature.program().steps());
        for (int n = 0; n < places.length; n++) {
            steps.set(places[n], new Step.Argument(Atom.LONG, arguments + n));
        }
        return new Signature(
                new Program(steps, signature.program().sinks()),
                signature.inputVaries(),
                signature.rampVaries(),
                signature.outputVaries());
    }

    /** The arguments of the second kernel, if there are guards and each is the same throughout the box. */
    Optional<long[]> settled(Pruning box, long[] arguments) {
        if (places.length == 0) {
            return Optional.empty();
        }
        long[] all = Arrays.copyOf(arguments, arguments.length + places.length);
        for (int n = 0; n < places.length; n++) {
            ValueRange guard = box.step(places[n]);
            if (!guard.isConstant()) {
                return Optional.empty();
            }
            all[arguments.length + n] = (long) guard.lo();
        }
        return Optional.of(all);
    }
}
