package io.tilefuse.jit.bytecode;

import io.tilefuse.api.type.Atom;
import io.tilefuse.jit.ir.Loop;
import io.tilefuse.jit.ir.MachineType;
import io.tilefuse.model.tree.Primitive;
import io.tilefuse.model.tree.Reducer;
import java.util.List;

/** A loop that takes a vector of cells at a time. All its vectors have the same lanes, and so differ in their bits. */
final class VectorEmitter extends LoopEmitter {
    private final VectorCode vectors;
    private final VectorFormulas formulas;

    VectorEmitter(Loop loop, int lanes) {
        super("VectorLoop", loop, lanes);
        vectors = new VectorCode(body, lanes);
        formulas = new VectorFormulas(vectors);
    }

    /** How many cells a step of the defined loop touches. */
    int reach() {
        return vectors.reach();
    }

    @Override
    Local spread(MachineType type) {
        return vectors.broadcast(scalars.keep(type));
    }

    @Override
    void gather(Local total, Reducer reducer) {
        vectors.reduceLanes(operator(reducer.step()), total);
    }

    @Override
    Local load(Stream stream) {
        Atom cell = stream.cell();
        Local value = vectors.load(cell, () -> pushPlace(stream));
        boolean isUnsigned = cell == Atom.CHAR || cell == Atom.USHORT;
        return isUnsigned ? vectors.lanewise("AND", value, vectors.constant(MachineType.INT, cell.greatest())) : value;
    }

    @Override
    void store(Stream stream, Local value) {
        vectors.store(stream.cell(), value, () -> pushPlace(stream));
    }

    @Override
    Local compute(Primitive primitive, MachineType result, List<Local> operands) {
        Local a = operands.get(0);
        Local b = operands.get(operands.size() - 1);
        if (primitive.isComparison()) {
            return vectors.compare(operator(primitive), a, b);
        }
        if (result == MachineType.BOOL) {
            return formulas.logic(primitive, a, b);
        }
        return switch (primitive) {
            case SELECT -> formulas.select(a, operands.get(1), b);
            case CONVERT -> formulas.convert(a, result);
            case DIVIDE, REMAINDER ->
                result == MachineType.INT ? formulas.divideInts(primitive, a, b) : vectors.lanewise("DIV", a, b);
            case POW -> formulas.power(a, b);
            case FLOOR -> formulas.round(a, -1);
            case CEIL -> formulas.round(a, 1);
            case ABS -> result == MachineType.LONG ? formulas.absoluteLong(a) : vectors.lanewise("ABS", a);
            default ->
                primitive.arity() == 1
                        ? vectors.lanewise(operator(primitive), a)
                        : vectors.lanewise(operator(primitive), a, b);
        };
    }

    /** The name of a constant of {@code VectorOperators}. */
    private static String operator(Primitive primitive) {
        return switch (primitive) {
            case SUBTRACT -> "SUB";
            case MULTIPLY -> "MUL";
            case SHIFT_RIGHT -> "ASHR";
            case LESS -> "LT";
            case LESS_EQUAL -> "LE";
            case EQUAL -> "EQ";
            case LN -> "LOG";
            default -> primitive.name();
        };
    }
}
