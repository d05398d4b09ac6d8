package io.tilefuse.jit.source;

import io.tilefuse.api.type.Atom;
import io.tilefuse.jit.ir.ChangeRate;
import io.tilefuse.jit.ir.Instruction;
import io.tilefuse.jit.ir.Instruction.Compute;
import io.tilefuse.jit.ir.Instruction.Constant;
import io.tilefuse.jit.ir.Instruction.Load;
import io.tilefuse.jit.ir.Instruction.Reduce;
import io.tilefuse.jit.ir.Instruction.Store;
import io.tilefuse.jit.ir.Loop;
import io.tilefuse.jit.ir.MachineType;
import java.util.ArrayList;
import java.util.List;

/** Writes one loop as a class. */
final class LoopWriter {
    private static final String TEMPLATE = """
            public final class %s implements LoopBody {
                public void run(StripFrame frame, int[] slots, int from, int to) {
            %s        for (int row = 0; row < frame.rows; row++) {
            %s            for (int i = from; i < to; i++) {
            %s            }
                    }
            %s    }
            }
            """;

    private final Loop loop;
    private final Lines beforeRows = new Lines(2);
    private final Lines beforeColumns = new Lines(3);
    private final Lines forCell = new Lines(4);
    private final Lines afterRows = new Lines(2);

    /** For each instruction so far, the variable or the literal that is its value. */
    private final List<String> values = new ArrayList<>();

    private record Lines(int depth, StringBuilder text) {
        Lines(int depth) {
            this(depth, new StringBuilder());
        }

        void assign(String target, String value) {
            text.append("    ".repeat(depth))
                    .append(target)
                    .append(" = ")
                    .append(value)
                    .append(";\n");
        }

        String declare(String type, String name, String value) {
            assign(type + " " + name, value);
            return name;
        }
    }

    private LoopWriter(Loop loop) {
        this.loop = loop;
    }

    static String write(String className, Loop loop) {
        LoopWriter writer = new LoopWriter(loop);
        for (Instruction instruction : loop.body()) {
            writer.values.add(writer.write(instruction));
        }
        return TEMPLATE.formatted(
                className,
                writer.beforeRows.text,
                writer.beforeColumns.text,
                writer.forCell.text,
                writer.afterRows.text);
    }

    private String write(Instruction instruction) {
        if (instruction instanceof Constant constant) {
            return Expressions.literal(constant.type(), constant.bits());
        }
        if (instruction instanceof Load load) {
            return load(load);
        }
        List<String> operands = instruction.operands().stream().map(values::get).toList();
        if (instruction instanceof Compute compute) {
            String value = Expressions.apply(compute.primitive(), compute.type(), operands);
            return forCell.declare(Expressions.name(compute.type()), "v" + values.size(), value);
        }
        if (instruction instanceof Store store) {
            String cast = store.cell().bytes() < Integer.BYTES ? "(" + Expressions.name(store.cell()) + ") " : "";
            forCell.assign(cell(store.cell(), store.slot(), " + i"), cast + operands.get(0));
        } else {
            reduce((Reduce) instruction, operands);
        }
        return "";
    }

    private String load(Load load) {
        String type = Expressions.name(load.type());
        if (load.pace() == ChangeRate.CALL) {
            String bits = "frame.scalars[slots[" + load.slot() + "]]";
            String number = load.type().isFloating() ? "Double.longBitsToDouble(" + bits + ")" : bits;
            return beforeRows.declare(
                    type, "scalar" + load.slot(), load.type().isWide() ? number : "(" + type + ") " + number);
        }
        String mask = load.cell() == Atom.CHAR ? " & 0xff" : load.cell() == Atom.USHORT ? " & 0xffff" : "";
        return load.pace() == ChangeRate.ROW
                ? beforeColumns.declare(type, "v" + values.size(), cell(load.cell(), load.slot(), "") + mask)
                : forCell.declare(type, "v" + values.size(), cell(load.cell(), load.slot(), " + i") + mask);
    }

    private void reduce(Reduce reduce, List<String> operands) {
        Atom cell = reduce.type().storage();
        int slot = reduce.slot();
        MachineType type = loop.type(reduce.value());
        String target = switch (reduce.place()) {
            case STRIP -> {
                String neutral = Expressions.literal(type, reduce.reducer().neutral(type.storage()));
                String total = beforeRows.declare(Expressions.name(type), "total" + slot, neutral);
                String output = array(cell, slot) + "[frame.start(slots[" + slot + "], 0)]";
                afterRows.assign(
                        output, Expressions.apply(reduce.reducer().step(), reduce.type(), List.of(output, total)));
                yield total;
            }
            case CELL -> cell(cell, slot, " + i");
            case ROW_PLUS_KEY -> cell(cell, slot, " + " + operands.get(1));
            case CELL_PLUS_KEY -> {
                String stride = beforeRows.declare("int", "stride" + slot, "frame.columnStrides[slots[" + slot + "]]");
                yield cell(cell, slot, " + i * " + stride + " + " + operands.get(1));
            }
        };
        forCell.assign(target, Expressions.apply(reduce.reducer().step(), type, List.of(target, operands.get(0))));
    }

    private String cell(Atom cell, int slot, String step) {
        String start = beforeColumns.declare("int", "start" + slot, "frame.start(slots[" + slot + "], row)");
        return array(cell, slot) + "[" + start + step + "]";
    }

    private String array(Atom cell, int slot) {
        String type = Expressions.name(cell) + "[]";
        return beforeRows.declare(type, "cells" + slot, "(" + type + ") frame.arrays[slots[" + slot + "]]");
    }
}
