package io.tilefuse.jit;

import static io.tilefuse.model.tree.Primitive.ABS;
import static io.tilefuse.model.tree.Primitive.AND;
import static io.tilefuse.model.tree.Primitive.EQUAL;
import static io.tilefuse.model.tree.Primitive.LESS;
import static io.tilefuse.model.tree.Primitive.MAX;
import static io.tilefuse.model.tree.Primitive.MIN;
import static io.tilefuse.model.tree.Primitive.SELECT;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.plan.Sink;
import io.tilefuse.model.tree.Primitive;
import io.tilefuse.model.tree.Reducer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Programs that keep the primitives' rules, and whose results are exact on every engine. */
final class RandomProgram {
    private static final List<Atom> ATOMS = List.of(Atom.values());

    private final Random random;
    private final ProgramBuilder builder = new ProgramBuilder();
    private final List<Integer> values = new ArrayList<>();

    private RandomProgram(Random random) {
        this.random = random;
    }

    static Trial trial(Random random) {
        RandomProgram program = new RandomProgram(random);
        List<Primitive> exact = Arrays.stream(Primitive.values())
                .filter(p -> !isTranscendental(p))
                .toList();
        program.values.add(program.builder.input(program.pick(ATOMS)));
        for (int left = 1 + random.nextInt(30); left > 0; left--) {
            Atom type = program.builder.type(program.recent());
            Primitive primitive = random.nextInt(4) == 0 ? Primitive.CONVERT : program.pick(exact);
            if (primitive == Primitive.CONVERT) {
                program.values.add(convert(program.builder, program.recent(), program.pick(ATOMS)));
            } else if (isDefined(primitive, type)) {
                program.values.add(program.operation(primitive, type));
            }
        }
        return new Trial(program.finish(), program.builder.fixed);
    }

    static boolean isTranscendental(Primitive primitive) {
        return primitive.compareTo(Primitive.EXP) >= 0;
    }

    /** Whether the primitive takes any operands of this type. A shift needs a count within bounds as well. */
    static boolean isDefined(Primitive primitive, Atom type) {
        return switch (primitive) {
            case ADD, SUBTRACT, MULTIPLY -> type.bytes() >= 4;
            case DIVIDE -> type.bytes() >= 4 || type == Atom.CHAR || type == Atom.USHORT;
            case REMAINDER -> type != Atom.BOOL;
            case MIN, MAX, LESS, LESS_EQUAL, EQUAL, SELECT -> true;
            case ABS -> type.bytes() >= 4 && type.isSigned();
            case AND, OR, XOR -> !type.isFloating();
            case NOT -> type == Atom.BOOL;
            case SHIFT_RIGHT -> type == Atom.LONG || type == Atom.INT64;
            case CONVERT -> false;
            default -> type.isFloating();
        };
    }

    static int apply(ProgramBuilder builder, Primitive primitive, Integer... operands) {
        if (primitive == Primitive.SHIFT_RIGHT) {
            Atom type = builder.type(operands[1]);
            operands[1] = builder.apply(AND, operands[1], builder.number(type, 8 * type.bytes() - 1));
        }
        return builder.apply(primitive, operands);
    }

    /** A conversion, with the select that discards unspecified results. */
    static int convert(ProgramBuilder builder, int value, Atom to) {
        Atom from = builder.type(value);
        if (to == Atom.BOOL) {
            return builder.apply(EQUAL, value, builder.number(from, 0));
        }
        if (to.isFloating() || to.holds(from) || (to.bytes() >= 4 && !from.isFloating())) {
            return builder.convert(value, to);
        }
        int real = builder.convert(value, Atom.DOUBLE);
        int aboveLeast = builder.apply(LESS, builder.number(Atom.DOUBLE, to.toDouble(to.least()) - 1), real);
        int belowGreatest = builder.apply(LESS, real, builder.number(Atom.DOUBLE, to.toDouble(to.greatest()) + 1));
        int fits = builder.apply(AND, aboveLeast, belowGreatest);
        return builder.apply(SELECT, fits, builder.convert(value, to), builder.argument(to));
    }

    private int operation(Primitive primitive, Atom type) {
        Integer[] operands = new Integer[primitive.arity()];
        Arrays.setAll(operands, place -> operand(primitive == SELECT && place == 0 ? Atom.BOOL : type));
        return apply(builder, primitive, operands);
    }

    private int operand(Atom type) {
        Atom leaf = random.nextBoolean() ? type : pick(ATOMS);
        int value = switch (random.nextInt(12)) {
            case 0, 1 -> builder.input(leaf, random.nextInt(4) > 0);
            case 2 -> builder.argument(leaf);
            case 3 -> builder.ramp(random.nextBoolean() ? Atom.LONG : Atom.INT64, random.nextBoolean());
            case 4, 5 -> pick(values);
            default -> recent();
        };
        return builder.type(value) == type ? value : convert(builder, value, type);
    }

    private Signature finish() {
        int kind = random.nextInt(5);
        Sink[] sinks = IntStream.range(0, 1 + random.nextInt(3))
                .mapToObj(sink -> sink == 0 ? values.get(values.size() - 1) : pick(values))
                .map(value -> kind < 2 ? new Sink.Store(value) : reduction(value, kind == 2))
                .toArray(Sink[]::new);
        return builder.signature(kind < 2 || random.nextBoolean(), sinks);
    }

    private Sink reduction(int value, boolean scatters) {
        Reducer reducer = pick(List.of(Reducer.SUM, Reducer.SUM, Reducer.PRODUCT, Reducer.MIN, Reducer.MAX));
        boolean picks = reducer == Reducer.MIN || reducer == Reducer.MAX;
        Atom type = pick(
                picks ? List.of(Atom.LONG, Atom.INT64, Atom.FLOAT, Atom.DOUBLE) : List.of(Atom.INT64, Atom.DOUBLE));
        int taken = type == Atom.DOUBLE && !picks ? exactInAnyOrder(value, reducer) : convert(builder, value, type);
        if (!scatters) {
            return new Sink.Reduce(taken, reducer);
        }
        int key = builder.apply(AND, operand(Atom.LONG), builder.number(Atom.LONG, Trial.BINS - 1));
        return new Sink.Scatter(taken, reducer, key);
    }

    /** Whole numbers of modest size add exactly, and 1 and -1 multiply so. */
    private int exactInAnyOrder(int value, Reducer reducer) {
        int whole = convert(builder, value, Atom.LONG);
        if (reducer == Reducer.PRODUCT) {
            int odd = builder.apply(Primitive.OR, builder.apply(ABS, whole), builder.number(Atom.LONG, 1));
            int lowered = builder.apply(Primitive.SUBTRACT, odd, builder.number(Atom.LONG, 2));
            whole = builder.apply(
                    MAX, builder.number(Atom.LONG, -1), builder.apply(MIN, lowered, builder.number(Atom.LONG, 1)));
        }
        return builder.convert(whole, Atom.DOUBLE);
    }

    private int recent() {
        return values.get(Math.max(0, values.size() - 1 - random.nextInt(3)));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
