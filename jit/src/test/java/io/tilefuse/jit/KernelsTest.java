package io.tilefuse.jit;

import static io.tilefuse.model.tree.Primitive.ADD;
import static io.tilefuse.model.tree.Primitive.MULTIPLY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.Engine;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.type.Atom;
import io.tilefuse.jit.bytecode.VectorUnit;
import io.tilefuse.model.plan.Sink;
import java.lang.management.ClassLoadingMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class KernelsTest {
    /** {@code x * k}, then times {@code x} as often again as asked. */
    private static Signature power(int exponent) {
        ProgramBuilder builder = new ProgramBuilder();
        int x = builder.input(Atom.DOUBLE);
        int product = builder.argument(Atom.DOUBLE);
        for (int i = 0; i < exponent; i++) {
            product = builder.apply(MULTIPLY, product, x);
        }
        return builder.signature(true, new Sink.Store(product));
    }

    private static KernelCall call(double[] cells, double k, double[] results) {
        int[] dense = {1};
        return new KernelCall(
                new int[] {cells.length},
                List.of(new Operand(cells, 0, dense)),
                List.of(),
                new long[] {Atom.DOUBLE.fromDouble(k)},
                List.of(new Operand(results, 0, dense)));
    }

    @Test
    void anEqualSignatureHasTheSameModule() {
        try (Kernels kernels = new Kernels()) {
            assertThat(kernels.module(power(2))).isSameAs(kernels.module(power(2)));
            assertThat(kernels.module(power(2)).code())
                    .isNotEqualTo(kernels.module(power(3)).code());
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SOURCE", "BYTECODE"})
    void anEqualSignatureCompilesNothing(Engine engine) {
        try (Kernels kernels = new Kernels()) {
            assertThat(kernels.kernel(power(2), engine).cached()).isFalse();
            Kernels.Lookup again = kernels.kernel(power(2), engine);
            double[] results = new double[2];

            assertThat(again.kernel().run(call(new double[] {2, 3}, 10, results)))
                    .isEqualTo(engine);
            assertThat(results).containsExactly(40, 90);
            assertThat(again.cached()).isTrue();
            assertThat(kernels.compilations()).isOne();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SOURCE", "BYTECODE"})
    void theCacheIsBoundedAndItsClassesUnload(Engine engine) {
        ClassLoadingMXBean classes = ManagementFactory.getClassLoadingMXBean();
        try (Kernels kernels = new Kernels(350, VectorUnit::load)) {
            System.gc();
            long before = classes.getUnloadedClassCount();
            IntStream.rangeClosed(1, 12).forEach(exponent -> kernels.kernel(power(exponent), engine));
            System.gc();

            assertThat(classes.getUnloadedClassCount() - before).isGreaterThanOrEqualTo(9);
            assertThat(IntStream.rangeClosed(1, 12)
                            .filter(exponent ->
                                    kernels.kernel(power(exponent), engine).cached())
                            .count())
                    .isLessThanOrEqualTo(3);
        }
    }

    @Test
    void withoutTheVectorApiBytecodeFallsBackAndIsCounted() {
        try (Kernels kernels = new Kernels(1000, Optional::empty)) {
            Kernel kernel = kernels.kernel(power(1), Engine.BYTECODE).kernel();

            assertThat(kernel.run(call(new double[1], 1, new double[1]))).isEqualTo(Engine.SOURCE);
            assertThat(kernels.fallbacks()).isOne();
        }
    }

    @Test
    @Timeout(120)
    void autoCompilesOnlyAfterRealWorkAndThenSwitches() throws InterruptedException {
        try (Kernels kernels = new Kernels()) {
            Kernel kernel = kernels.kernel(power(3), Engine.AUTO).kernel();
            for (int i = 0; i < 1000; i++) {
                assertThat(kernel.run(call(new double[100], 1, new double[100])))
                        .isEqualTo(Engine.INTERPRETER);
            }
            assertThat(kernels.compilations()).isZero();

            double[] cells = IntStream.range(0, 100_003).asDoubleStream().toArray();
            double[] results = new double[cells.length];
            while (kernel.run(call(cells, 2, results)) == Engine.INTERPRETER) {
                Thread.sleep(1);
            }
            assertThat(kernel.run(call(cells, 3, results))).isEqualTo(Engine.BYTECODE);
            assertThat(results).startsWith(0, 3, 24).endsWith(3 * Math.pow(100_002, 3));
            assertThat(kernels.compilations()).isOne();
        }
    }

    @Test
    @Timeout(120)
    void aLongJobWaitsOnlySoLongForACompilerThatIsBusy() {
        List<Runnable> queued = new ArrayList<>();
        Kernel kernel = new AutoKernel(power(3), new Compilers(VectorUnit::load), queued::add);
        double[] results = new double[1];

        kernel.expect(1000);
        assertThat(queued).isEmpty();
        kernel.expect(Long.MAX_VALUE);
        kernel.expect(Long.MAX_VALUE);

        assertThat(queued).hasSize(1);
        assertThat(kernel.run(call(new double[] {2}, 3, results))).isEqualTo(Engine.INTERPRETER);
        assertThat(results).containsExactly(24);
    }

    @Test
    void threadsShareAKernel() {
        try (Kernels kernels = new Kernels()) {
            Kernel kernel = kernels.kernel(power(40), Engine.INTERPRETER).kernel();
            IntStream.range(0, 200).parallel().forEach(k -> {
                double[] results = new double[5000];
                kernel.run(call(
                        new Random(k)
                                .ints(results.length, 0, 2)
                                .mapToDouble(bit -> 2 * bit - 1)
                                .toArray(),
                        k + 1,
                        results));
                assertThat(results).containsOnly(k + 1);
            });
        }
    }

    @ParameterizedTest
    @EnumSource
    void takesTwentyThousandStepsThatAreAllAliveAtOnce(Engine engine) {
        ProgramBuilder builder = new ProgramBuilder();
        int x = builder.input(Atom.DOUBLE);
        int first = builder.argument(Atom.DOUBLE);
        int sum = first;
        for (int i = 0; i < 10_000; i++) {
            sum = builder.apply(ADD, sum, x);
        }
        for (int earlier = sum - 1; earlier > first; earlier--) {
            sum = builder.apply(ADD, sum, earlier);
        }
        try (Kernels kernels = new Kernels()) {
            double[] results = new double[3];
            kernels.kernel(builder.signature(true, new Sink.Store(sum)), engine)
                    .kernel()
                    .run(call(new double[] {0, 1, 2}, 0, results));

            assertThat(results).containsExactly(0, 50_005_000, 100_010_000);
        }
    }

    @Test
    void signaturesReadAsText() {
        assertThat(power(1)).hasToString("v2 = multiply:double(arg0:double, in0[i]:double); out0[i] = v2");
        assertThat(power(1).id()).hasSize(8).isEqualTo(power(1).id()).isNotEqualTo(power(2).id());
        assertThat(Kernels.source(power(1))).contains("Loop0(arg0, in0, -> out0)", "double v2 = scalar0 * v1;");
    }

    @Test
    void enginesGoByName() {
        assertThat(Engine.named("Bytecode")).isEqualTo(Engine.BYTECODE).hasToString("bytecode");
        assertThatThrownBy(() -> Engine.named("sorce"))
                .isInstanceOf(RasqlException.class)
                .hasMessageContaining("Did you mean source?");
    }
}
