package io.tilefuse.jit;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tilefuse.api.Engine;
import io.tilefuse.api.type.Atom;
import io.tilefuse.jit.Compilers.Compiled;
import io.tilefuse.jit.bytecode.VectorUnit;
import io.tilefuse.model.plan.Sink;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tree.Primitive;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Every engine gives the naive evaluator's answers. So does WebAssembly, which is tried if {@code -Dnode} names the command
 * of Node. Set {@code -Dprograms} for a longer search.
 */
class AgreementTest {
    private static final List<Engine> ENGINES = List.of(Engine.INTERPRETER, Engine.SOURCE, Engine.BYTECODE);

    private static @Nullable NodeHost node;

    private final Kernels kernels = new Kernels();

    @BeforeAll
    static void startNode() throws IOException {
        String command = System.getProperty("node", "");
        node = command.isEmpty() ? null : new NodeHost(command);
    }

    @AfterAll
    static void stopNode() {
        if (node != null) {
            node.close();
        }
    }

    @AfterEach
    void nothingFellBack() {
        assertThat(kernels.fallbacks()).isZero();
        kernels.close();
    }

    @Test
    void everyPrimitiveOnEveryType() {
        Random random = new Random(1);
        for (Atom type : Atom.values()) {
            Trial trial = everyPrimitive(type);
            check(trial, List.of(trial.sample(random, 2, 203)), type.toString());
        }
    }

    @Test
    void randomPrograms() {
        for (int seed = 0; seed < Integer.getInteger("programs", 60); seed++) {
            Random random = new Random(seed * 0x9e3779b97f4a7c15L);
            Trial trial = RandomProgram.trial(random);
            List<Trial.Case> cases =
                    List.of(trial.sample(random, Trial.extents(random)), trial.sample(random, Trial.extents(random)));
            check(trial, cases, "seed " + seed + ", " + trial.signature());
        }
    }

    /** These are series of our own there, whose reductions go wrong near the multiples of some constant if at all. */
    @ParameterizedTest
    @EnumSource(names = {"EXP", "LN", "LOG10", "SIN", "COS", "POW"})
    void functionsInWebAssembly(Primitive function) {
        NodeHost host = node;
        assumeTrue(host != null, "needs Node");
        Random random = new Random(3);
        for (Atom type : List.of(Atom.FLOAT, Atom.DOUBLE)) {
            ProgramBuilder builder = new ProgramBuilder();
            Integer[] inputs = Stream.generate(() -> builder.input(type))
                    .limit(function.arity())
                    .toArray(Integer[]::new);
            Signature signature = builder.signature(true, new Sink.Store(builder.apply(function, inputs)));
            Kernel kernel = new NodeKernel(kernels.module(signature), requireNonNull(host));
            int cells = 200 * Integer.getInteger("programs", 60);
            new Trial(signature, builder.fixed).sample(random, cells).check(kernel, "any " + type);
            new Trial(signature, builder.fixed)
                    .sample(random, each -> each.fromDouble(nearAnEdge(random)), cells)
                    .check(kernel, "edges of " + type);
        }
    }

    private static double nearAnEdge(Random random) {
        double multiple = random.nextInt(2200) - 1100;
        double edge = switch (random.nextInt(4)) {
            case 0 -> multiple * Math.PI / 4;
            case 1 -> multiple * Math.log(2);
            case 2 -> Math.pow(2, random.nextBoolean() ? multiple : random.nextInt(5) / 2.0 - 1);
            default -> random.nextInt(4) * Math.PI / 4;
        };
        return edge * (1 + Math.scalb(random.nextGaussian(), -random.nextInt(60)));
    }

    /** The Vector API gives the right answers at any width, though only the processor's own are fast. */
    @ParameterizedTest
    @ValueSource(ints = {128, 256, 512})
    void everyVectorWidth(int bits) {
        try (Kernels ofWidth = new Kernels(1000, () -> VectorUnit.load().map(unit -> new VectorUnit(bits, true)))) {
            Random random = new Random(bits);
            for (Atom type : List.of(Atom.USHORT, Atom.DOUBLE)) {
                for (Trial trial :
                        List.of(everyPrimitive(type), RandomProgram.trial(random), RandomProgram.trial(random))) {
                    Kernel kernel =
                            ofWidth.kernel(trial.signature(), Engine.BYTECODE).kernel();
                    trial.sample(random, 3, 37).check(kernel, bits + " bits, " + trial.signature());
                }
            }
        }
    }

    /** Hot code runs the processor's instructions and the vector math library, where cold code runs plain Java. */
    @Test
    void hotLoops() {
        ProgramBuilder builder = new ProgramBuilder();
        int x = builder.input(Atom.FLOAT);
        int power = builder.apply(Primitive.POW, builder.input(Atom.DOUBLE), builder.input(Atom.DOUBLE));
        Signature signature = builder.signature(
                true,
                new Sink.Store(power),
                new Sink.Store(builder.apply(Primitive.SIN, x)),
                new Sink.Store(RandomProgram.convert(builder, x, Atom.CHAR)));
        Compiled compiled = new Compilers(VectorUnit::load).bytecode(signature);
        LoopWarmUp.overtakesInterpreter(compiled.bodies());

        new Trial(signature, builder.fixed).sample(new Random(2), 3, 2011).check(compiled.kernel(), "hot");
    }

    @Test
    void aPowerThatIsNotOddHasNoSign() {
        ProgramBuilder builder = new ProgramBuilder();
        int power = builder.apply(Primitive.POW, builder.input(Atom.DOUBLE), builder.input(Atom.DOUBLE));
        Trial trial = new Trial(builder.signature(true, new Sink.Store(power)), builder.fixed);
        Random random = new Random(1);
        double[] numbers = {Double.NEGATIVE_INFINITY, -0.0, -2, 0x1p52 - 0.5, 0.5 - 0x1p52, 3};
        check(
                trial,
                List.of(trial.sample(random, type -> type.fromDouble(numbers[random.nextInt(numbers.length)]), 512)),
                "powers");
    }

    @ParameterizedTest
    @EnumSource(names = {"FLOAT", "DOUBLE"})
    void hotPowersKeepTheirSignPastTheRangeOfTheirType(Atom type) {
        ProgramBuilder builder = new ProgramBuilder();
        int power = builder.apply(Primitive.POW, builder.input(type), builder.input(type));
        Signature signature = builder.signature(true, new Sink.Store(power));
        Compiled compiled = new Compilers(VectorUnit::load).bytecode(signature);
        LoopWarmUp.overtakesInterpreter(compiled.bodies());

        for (int exponent : List.of(-65535, -127, -22, -3, 3, 22, 127, 65535)) {
            Channel powers = Channel.allocate(type, 256);
            List<Operand> operands = Stream.of(
                            Channel.filled(type, 256, type.fromDouble(-0x1p52)),
                            Channel.filled(type, 256, type.fromDouble(exponent)),
                            powers)
                    .map(channel -> new Operand(channel.values(), 0, new int[] {1}))
                    .toList();
            compiled.kernel()
                    .run(new KernelCall(
                            new int[] {256}, operands.subList(0, 2), List.of(), new long[0], operands.subList(2, 3)));
            assertThat(powers.get(0))
                    .as("to the %d", exponent)
                    .isEqualTo(type.fromDouble(StrictMath.pow(-0x1p52, exponent)));
        }
    }

    private void check(Trial trial, List<Trial.Case> cases, String what) {
        for (Engine engine : ENGINES) {
            Kernel kernel = kernels.kernel(trial.signature(), engine).kernel();
            cases.forEach(sample -> sample.check(kernel, engine + ", " + what));
        }
        if (node != null) {
            Kernel kernel = new NodeKernel(kernels.module(trial.signature()), node);
            cases.forEach(sample -> sample.check(kernel, "WebAssembly, " + what));
        }
    }

    /** One output for each primitive that takes the type, and one for each conversion from it. */
    static Trial everyPrimitive(Atom type) {
        ProgramBuilder builder = new ProgramBuilder();
        List<Integer> inputs = List.of(builder.input(Atom.BOOL), builder.input(type), builder.input(type));
        List<Sink> sinks = new ArrayList<>();
        for (Primitive primitive : Primitive.values()) {
            if (RandomProgram.isDefined(primitive, type)) {
                Integer[] operands = inputs.subList(3 - primitive.arity(), 3).toArray(Integer[]::new);
                sinks.add(new Sink.Store(RandomProgram.apply(builder, primitive, operands)));
            }
        }
        for (Atom to : Atom.values()) {
            sinks.add(new Sink.Store(RandomProgram.convert(builder, inputs.get(1), to)));
        }
        return new Trial(builder.signature(true, sinks.toArray(Sink[]::new)), builder.fixed);
    }
}
