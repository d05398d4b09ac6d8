package io.tilefuse.jit;

import static io.tilefuse.model.tree.Primitive.ADD;
import static io.tilefuse.model.tree.Primitive.AND;
import static io.tilefuse.model.tree.Primitive.CONVERT;
import static io.tilefuse.model.tree.Primitive.LESS;
import static io.tilefuse.model.tree.Primitive.MULTIPLY;
import static io.tilefuse.model.tree.Primitive.REMAINDER;
import static io.tilefuse.model.tree.Primitive.SELECT;
import static io.tilefuse.model.tree.Primitive.SIN;
import static io.tilefuse.model.tree.Primitive.SQRT;
import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.type.Atom;
import io.tilefuse.jit.bytecode.BytecodeBackEnd;
import io.tilefuse.jit.bytecode.VectorUnit;
import io.tilefuse.jit.ir.Instruction.Compute;
import io.tilefuse.jit.ir.LoopNest;
import io.tilefuse.jit.ir.LoopUse;
import io.tilefuse.jit.ir.MachineType;
import io.tilefuse.model.plan.Sink;
import io.tilefuse.model.tree.Primitive;
import io.tilefuse.model.tree.Reducer;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The shapes that speed depends on. */
class LoweringTest {
    private final ProgramBuilder builder = new ProgramBuilder();

    private LoopNest lower(boolean outputVaries, Sink... sinks) {
        return builder.signature(outputVaries, sinks).lower(new BytecodeBackEnd(new VectorUnit(512, true)).target());
    }

    private static List<Compute> operations(List<LoopUse> stages) {
        return stages.stream()
                .flatMap(stage -> stage.loop().body().stream())
                .filter(Compute.class::isInstance)
                .map(Compute.class::cast)
                .toList();
    }

    private static List<Primitive> primitives(List<LoopUse> stages) {
        return operations(stages).stream().map(Compute::primitive).toList();
    }

    @Test
    void aWeightedCountSelectsAndSumsInInts() {
        int cold = builder.apply(LESS, builder.input(Atom.FLOAT), builder.argument(Atom.FLOAT));
        int weighted = builder.apply(MULTIPLY, builder.convert(cold, Atom.USHORT), builder.argument(Atom.USHORT));
        LoopNest nest = lower(false, new Sink.Reduce(builder.convert(weighted, Atom.INT64), Reducer.SUM));

        assertThat(primitives(nest.perCell())).containsExactly(LESS, SELECT);
        assertThat(operations(nest.perCell()))
                .noneMatch(operation -> operation.type().isWide());
    }

    @Test
    void aFloatingProductWithABoolStaysAProduct() {
        int product = builder.apply(
                MULTIPLY, builder.convert(builder.input(Atom.BOOL), Atom.FLOAT), builder.input(Atom.FLOAT));

        assertThat(primitives(lower(true, new Sink.Store(product)).perCell())).contains(MULTIPLY);
    }

    @Test
    void aSumOfShortsBecomesADoubleWithNoUnsignedWork() {
        int red = builder.convert(builder.input(Atom.USHORT), Atom.UINT64);
        int sum = builder.apply(ADD, red, builder.convert(builder.input(Atom.USHORT), Atom.UINT64));
        LoopNest nest = lower(true, new Sink.Store(builder.convert(sum, Atom.DOUBLE)));

        assertThat(operations(nest.perCell()))
                .extracting(Compute::type)
                .containsExactly(MachineType.INT, MachineType.DOUBLE);
    }

    @Test
    void workIsDoneAtTheSlowestPaceThatItsOperandsAllow() {
        int perRow = builder.apply(
                MULTIPLY, builder.apply(SQRT, builder.argument(Atom.DOUBLE)), builder.input(Atom.DOUBLE, false));
        LoopNest nest = lower(true, new Sink.Store(builder.apply(ADD, perRow, builder.input(Atom.DOUBLE))));

        assertThat(primitives(nest.perCall())).containsExactly(SQRT);
        assertThat(primitives(nest.perRow())).containsExactly(MULTIPLY);
        assertThat(primitives(nest.perCell())).containsExactly(ADD);
    }

    @Test
    void scalarWorkAndNarrowFunctionsGetLoopsOfTheirOwn() {
        int x = builder.input(Atom.FLOAT);
        int wave = builder.apply(SIN, builder.apply(REMAINDER, builder.apply(ADD, x, x), x));
        LoopNest nest = lower(true, new Sink.Store(builder.convert(wave, Atom.DOUBLE)));

        assertThat(nest.perCell().stream().map(stage -> primitives(List.of(stage))))
                .containsExactly(List.of(ADD), List.of(REMAINDER), List.of(SIN), List.of(CONVERT));
    }

    @Test
    void repeatingCodeIsCutIntoEqualLoopsWithLittleBetweenThem() {
        int x = builder.input(Atom.FLOAT);
        int[] bands = {builder.input(Atom.LONG), builder.input(Atom.LONG), builder.input(Atom.LONG)};
        for (int i = 0; i < 200; i++) {
            int above = builder.apply(LESS, builder.argument(Atom.FLOAT), x);
            int inClass = builder.convert(
                    builder.apply(AND, above, builder.apply(LESS, x, builder.argument(Atom.FLOAT))), Atom.LONG);
            for (int band = 0; band < bands.length; band++) {
                bands[band] =
                        builder.apply(ADD, bands[band], builder.apply(MULTIPLY, inClass, builder.argument(Atom.LONG)));
            }
        }
        LoopNest nest = lower(true, new Sink.Store(bands[0]), new Sink.Store(bands[1]), new Sink.Store(bands[2]));

        assertThat(nest.perCell()).hasSizeGreaterThan(50);
        assertThat(nest.distinctLoops()).hasSizeLessThanOrEqualTo(4);
        assertThat(nest.scratch()).hasSizeLessThanOrEqualTo(8);
    }
}
