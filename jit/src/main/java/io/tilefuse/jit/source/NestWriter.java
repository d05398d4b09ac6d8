package io.tilefuse.jit.source;

import io.tilefuse.jit.ir.CallerStream;
import io.tilefuse.jit.ir.ChangeRate;
import io.tilefuse.jit.ir.Instruction;
import io.tilefuse.jit.ir.Instruction.Load;
import io.tilefuse.jit.ir.Instruction.Reduce;
import io.tilefuse.jit.ir.Instruction.Store;
import io.tilefuse.jit.ir.Loop;
import io.tilefuse.jit.ir.LoopNest;
import io.tilefuse.jit.ir.LoopUse;
import io.tilefuse.jit.ir.MachineType;
import io.tilefuse.jit.lower.BackEndLimits;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Writes a nest as one compilation unit: a comment that lists its stages, and a class for each different loop. */
public final class NestWriter {
    /** HotSpot optimises short loops best. A scatter's loop holds nothing else, so it can be tried on any small keys. */
    public static final BackEndLimits TARGET = new BackEndLimits() {
        @Override
        public int budget() {
            return 48;
        }

        @Override
        public Company company(Instruction instruction, MachineType operand) {
            return instruction instanceof Reduce reduce && reduce.place().isKeyed() ? Company.SCALAR : Company.ANY;
        }
    };

    private static final String IMPORTS = """
            import static io.tilefuse.jit.run.ScalarPrimitives.*;
            import io.tilefuse.jit.run.LoopBody;
            import io.tilefuse.jit.run.StripFrame;

            """;

    private final LoopNest nest;
    private final StringBuilder text = new StringBuilder(IMPORTS);

    private NestWriter(LoopNest nest) {
        this.nest = nest;
    }

    public static String write(LoopNest nest) {
        NestWriter writer = new NestWriter(nest);
        Map<Loop, String> names = new HashMap<>();
        StringBuilder classes = new StringBuilder();
        for (Loop loop : nest.distinctLoops()) {
            String name = className(names.size());
            names.put(loop, name);
            classes.append('\n').append(LoopWriter.write(name, loop));
        }
        nest.perCall().forEach(stage -> writer.describe("Once for each call, the interpreter runs on ", stage));
        nest.perRow().forEach(stage -> writer.describe("Once for each row, the interpreter runs on ", stage));
        writer.text
                .append("// For each strip of up to ")
                .append(nest.stripCells())
                .append(" cells:\n");
        nest.perCell().forEach(stage -> writer.describe("  " + names.get(stage.loop()), stage));
        return writer.text.append(classes).toString();
    }

    static String className(int number) {
        return "Loop" + number;
    }

    private void describe(String lead, LoopUse stage) {
        StringJoiner slots = new StringJoiner(", ", "(", ")\n");
        for (Instruction instruction : stage.loop().body()) {
            if (instruction instanceof Load load) {
                slots.add(name(load.pace(), stage.slots().get(load.slot())));
            } else if (instruction instanceof Store store) {
                slots.add("-> " + name(store.pace(), stage.slots().get(store.slot())));
            } else if (instruction instanceof Reduce reduce) {
                slots.add("-> " + name(ChangeRate.CELL, stage.slots().get(reduce.slot())));
            }
        }
        text.append("// ").append(lead).append(slots);
    }

    private String name(ChangeRate pace, int number) {
        if (pace == ChangeRate.CALL) {
            return number < nest.arguments() ? "arg" + number : "scalar" + (number - nest.arguments());
        }
        List<CallerStream> ports = nest.ports();
        if (number >= ports.size()) {
            return "scratch" + (number - ports.size());
        }
        CallerStream port = ports.get(number);
        return (port.role().isOutput() ? "out" : port.role() == CallerStream.Role.RAMP ? "ramp" : "in") + port.index();
    }
}
