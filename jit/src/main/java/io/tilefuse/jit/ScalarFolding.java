package io.tilefuse.jit;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.plan.Program;
import io.tilefuse.model.plan.Sink;
import io.tilefuse.model.plan.Step;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tree.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Folds constants with the interpreter itself, so that a folded value cannot differ from a computed one. */
public final class ScalarFolding {
    private static final int[] NO_AXES = {};
    private static final Map<Form, Kernel> KERNELS = new ConcurrentHashMap<>();

    private record Form(Primitive primitive, Atom resultType, Atom operandType) {}

    private ScalarFolding() {}

    /**
     * The {@linkplain Atom bits} of a primitive's result.
     *
     * @param operandType the type of the last operand
     */
    public static long apply(Primitive primitive, Atom resultType, Atom operandType, long... bits) {
        Kernel kernel = KERNELS.computeIfAbsent(new Form(primitive, resultType, operandType), ScalarFolding::kernel);
        Channel result = Channel.allocate(resultType, 1);
        kernel.run(
                new KernelCall(NO_AXES, List.of(), List.of(), bits, List.of(new Operand(result.values(), 0, NO_AXES))));
        return result.get(0);
    }

    private static Kernel kernel(Form form) {
        List<Step> steps = new ArrayList<>();
        List<Integer> operands = new ArrayList<>();
        for (int slot = 0; slot < form.primitive.arity(); slot++) {
            boolean isCondition = form.primitive == Primitive.SELECT && slot == 0;
            steps.add(new Step.Argument(isCondition ? Atom.BOOL : form.operandType, slot));
            operands.add(slot);
        }
        steps.add(new Step.Operation(form.resultType, form.primitive, operands));
        Program program = new Program(steps, List.of(new Sink.Store(operands.size())));
        return StripKernel.interpreted(new Signature(program, List.of(), List.of(), true));
    }
}
