package io.tilefuse.jit;

import static org.assertj.core.api.Assertions.fail;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.plan.Sink;
import io.tilefuse.model.plan.Step;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tree.Primitive;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToLongFunction;

/** Calls kernels on random cells in random layouts, and compares every output cell with the naive answer. */
record Trial(Signature signature, Map<Integer, Long> fixedArguments) {
    static final int BINS = 8;

    private static final double[] EDGES = {
        0,
        0.5,
        1,
        1.5,
        2.5,
        127,
        128,
        255,
        256,
        32768,
        65535,
        0x1p23 - 0.5,
        0x1p23 + 1,
        0x1p31,
        0x1p31 - 0.5,
        0x1p32,
        0x1p52 - 0.5,
        0x1p52 + 1,
        0x1p63,
        0x1p63 + 0x1p40,
        0x1p64,
        Float.MIN_VALUE,
        Float.MAX_VALUE,
        Double.MIN_VALUE,
        Double.MAX_VALUE,
        Double.POSITIVE_INFINITY,
        Double.NaN
    };

    /** A call, what its outputs hold at first, and what they must hold in the end. */
    record Case(KernelCall call, List<Channel> before, List<Channel> after, int[] ulps) {
        void check(Kernel kernel, String what) {
            List<Channel> results = before.stream().map(Trial::copy).toList();
            List<Operand> outputs = new ArrayList<>();
            for (Operand layout : call.outputs()) {
                outputs.add(new Operand(results.get(outputs.size()).values(), layout.offset(), layout.strides()));
            }
            kernel.run(new KernelCall(call.extents(), call.inputs(), call.ramps(), call.arguments(), outputs));
            for (int output = 0; output < results.size(); output++) {
                Channel expected = after.get(output);
                for (int cell = 0; cell < expected.length(); cell++) {
                    long actual = results.get(output).get(cell);
                    if (!agree(expected.type(), actual, expected.get(cell), ulps[output])) {
                        fail(
                                "%s, extents %s: output %d holds %x at %d, not %x",
                                what, Arrays.toString(call.extents()), output, actual, cell, expected.get(cell));
                    }
                }
            }
        }

        private static boolean agree(Atom type, long actual, long expected, int ulps) {
            if (!type.isFloating()) {
                return actual == expected;
            }
            double a = type.toDouble(actual);
            double b = type.toDouble(expected);
            double ulp = type == Atom.FLOAT ? Math.ulp((float) b) : Math.ulp(b);
            return Double.compare(a, b) == 0 || (ulps > 0 && Double.isFinite(b) && Math.abs(a - b) <= ulps * ulp);
        }
    }

    /** Anything from no axes to three, with rows from none to more than a strip. */
    static int[] extents(Random random) {
        return switch (random.nextInt(12)) {
            case 0 -> new int[] {};
            case 1 -> new int[] {4090 + random.nextInt(40)};
            case 2 -> new int[] {random.nextInt(3), 1020 + random.nextInt(10)};
            case 3, 4 -> new int[] {1 + random.nextInt(3), 20 + random.nextInt(40), 1 + random.nextInt(3)};
            case 5 -> new int[] {1 + random.nextInt(40), 32 << random.nextInt(2)};
            default -> new int[] {1 + random.nextInt(3), 1 + random.nextInt(4), 1 + random.nextInt(70)};
        };
    }

    Case sample(Random random, int... extents) {
        return sample(random, type -> value(random, type), extents);
    }

    Case sample(Random random, ToLongFunction<Atom> inputCells, int... extents) {
        List<Step> steps = signature.program().steps();
        List<Channel> cells = new ArrayList<>();
        List<Operand> inputs = new ArrayList<>();
        List<Ramp> ramps = new ArrayList<>();
        List<Long> arguments = new ArrayList<>();
        boolean dense = random.nextInt(3) == 0;
        for (Step step : steps) {
            if (step instanceof Step.Input input) {
                Layout layout =
                        Layout.random(random, extents, signature.inputVaries().get(input.slot()), dense, true);
                Channel channel = Channel.allocate(step.type(), layout.length);
                for (int cell = 0; cell < layout.length; cell++) {
                    channel.set(cell, inputCells.applyAsLong(step.type()));
                }
                cells.add(channel);
                inputs.add(new Operand(channel.values(), layout.offset, layout.strides));
            } else if (step instanceof Step.Ramp ramp) {
                int[] strides =
                        Layout.random(random, extents, signature.rampVaries().get(ramp.slot()), dense, true).strides;
                ramps.add(new Ramp(
                        value(random, step.type()),
                        Arrays.stream(strides).asLongStream().toArray()));
            } else if (step instanceof Step.Argument argument) {
                arguments.add(fixedArguments.getOrDefault(argument.slot(), value(random, step.type())));
            }
        }
        List<Channel> before = new ArrayList<>();
        List<Operand> outputs = new ArrayList<>();
        for (Sink sink : signature.program().sinks()) {
            Atom type = steps.get(sink.value()).type();
            Layout layout =
                    Layout.random(random, extents, signature.outputVaries(), dense, !(sink instanceof Sink.Store));
            before.add(Channel.filled(type, layout.length + BINS, type.fromDouble(1)));
            outputs.add(new Operand(before.get(outputs.size()).values(), layout.offset, layout.strides));
        }
        KernelCall call = new KernelCall(
                extents,
                inputs,
                ramps,
                arguments.stream().mapToLong(bits -> bits).toArray(),
                outputs);
        List<Channel> after = before.stream().map(Trial::copy).toList();
        for (int cell = 0; cell < Arrays.stream(extents).reduce(1, (a, b) -> a * b); cell++) {
            evaluate(call, cell, cells, after);
        }
        int[] ulps = signature.program().sinks().stream()
                .map(sink -> steps.get(sink.value()))
                .mapToInt(step ->
                        step instanceof Step.Operation op && RandomProgram.isTranscendental(op.primitive()) ? 2 : 0)
                .toArray();
        return new Case(call, before, after, ulps);
    }

    private void evaluate(KernelCall call, int cell, List<Channel> inputs, List<Channel> outputs) {
        List<Step> steps = signature.program().steps();
        long[] values = new long[steps.size()];
        for (int place = 0; place < values.length; place++) {
            Step step = steps.get(place);
            if (step instanceof Step.Input input) {
                values[place] = inputs.get(input.slot())
                        .get(place(call, cell, call.inputs().get(input.slot())));
            } else if (step instanceof Step.Ramp slot) {
                Ramp ramp = call.ramps().get(slot.slot());
                int[] strides =
                        Arrays.stream(ramp.strides()).mapToInt(Math::toIntExact).toArray();
                long value = ramp.start() + place(call, cell, new Operand(ramp, 0, strides));
                values[place] = Naive.wrap(BigInteger.valueOf(value), step.type());
            } else if (step instanceof Step.Operation operation) {
                List<Integer> operands = operation.operands();
                long[] bits = new long[operands.size()];
                Arrays.setAll(bits, operand -> values[operands.get(operand)]);
                Atom last = steps.get(operands.get(bits.length - 1)).type();
                values[place] = Naive.apply(operation.primitive(), step.type(), last, bits);
            } else {
                values[place] = call.arguments()[((Step.Argument) step).slot()];
            }
        }
        for (int output = 0; output < outputs.size(); output++) {
            write(
                    signature.program().sinks().get(output),
                    values,
                    outputs.get(output),
                    place(call, cell, call.outputs().get(output)));
        }
    }

    private static void write(Sink sink, long[] values, Channel output, int place) {
        if (sink instanceof Sink.Scatter scatter) {
            combine(scatter.reducer().step(), values[sink.value()], output, place + (int) values[scatter.key()]);
        } else if (sink instanceof Sink.Reduce reduce) {
            combine(reduce.reducer().step(), values[sink.value()], output, place);
        } else {
            output.set(place, values[sink.value()]);
        }
    }

    private static void combine(Primitive step, long value, Channel output, int place) {
        output.set(place, Naive.apply(step, output.type(), output.type(), output.get(place), value));
    }

    private static int place(KernelCall call, int cell, Operand operand) {
        int place = operand.offset();
        for (int axis = call.extents().length - 1; axis >= 0; axis--) {
            place += cell % call.extents()[axis] * operand.strides()[axis];
            cell /= call.extents()[axis];
        }
        return place;
    }

    /** Small numbers, so that some are equal; the edges of every type; and any bits at all. */
    static long value(Random random, Atom type) {
        double sign = random.nextBoolean() ? 1 : -1;
        if (type.isFloating()) {
            double value = switch (random.nextInt(5)) {
                case 0 -> random.nextInt(4);
                case 1 -> EDGES[random.nextInt(EDGES.length)];
                case 2 -> Math.scalb(random.nextDouble(), random.nextInt(70));
                case 3 -> random.nextDouble();
                default -> random.nextDouble() * 300;
            };
            return Naive.round(sign * value, type);
        }
        long bits = switch (random.nextInt(4)) {
            case 0 -> random.nextInt(7) - 3;
            case 1 -> (random.nextBoolean() ? type.least() : 1L << random.nextInt(64)) + random.nextInt(3) - 1;
            case 2 -> random.nextLong() >> random.nextInt(64);
            default -> random.nextLong();
        };
        return Naive.wrap(BigInteger.valueOf(bits), type);
    }

    private static Channel copy(Channel channel) {
        Channel copy = Channel.allocate(channel.type(), channel.length());
        System.arraycopy(channel.values(), 0, copy.values(), 0, channel.length());
        return copy;
    }

    /** Strides that may be padded, flipped, transposed or 0, in an array that ends with the last cell. */
    private record Layout(int offset, int[] strides, int length) {
        static Layout random(Random random, int[] extents, boolean varies, boolean dense, boolean mayRepeat) {
            int[] strides = new int[extents.length];
            boolean transposed = !dense && random.nextInt(8) == 0;
            int offset = random.nextInt(3);
            int last = offset;
            int size = !dense && random.nextInt(8) == 0 ? 3 : 1;
            for (int i = 0; i < extents.length; i++) {
                int axis = transposed ? i : extents.length - 1 - i;
                if ((varies || axis < extents.length - 1) && (dense || !mayRepeat || random.nextInt(5) > 0)) {
                    int span = Math.max(0, extents[axis] - 1) * size;
                    boolean flipped = !dense && random.nextInt(8) == 0;
                    strides[axis] = flipped ? -size : size;
                    offset += flipped ? span : 0;
                    last += span;
                    size += span + (dense ? 0 : random.nextInt(3));
                }
            }
            return new Layout(offset, strides, last + 1);
        }
    }
}
