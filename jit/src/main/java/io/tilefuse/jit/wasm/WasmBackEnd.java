package io.tilefuse.jit.wasm;

import io.tilefuse.jit.ir.Instruction;
import io.tilefuse.jit.ir.Instruction.Compute;
import io.tilefuse.jit.ir.LoopNest;
import io.tilefuse.jit.ir.LoopUse;
import io.tilefuse.jit.ir.MachineType;
import io.tilefuse.jit.lower.BackEndLimits;
import io.tilefuse.jit.run.PrimitiveMethod;
import io.tilefuse.model.tree.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Assembles a module: a function for each of a nest's loops, and {@code run}, which calls them strip by strip. */
public final class WasmBackEnd {
    /** Browsers run a function in its first, slow form until it is called again, and spill the values of a long one. */
    public static final BackEndLimits TARGET = new BackEndLimits() {
        @Override
        public int budget() {
            return 96;
        }

        @Override
        public int cost(Instruction instruction, MachineType operand) {
            return instruction instanceof Compute compute && PrimitiveMethod.isTranscendental(compute.primitive())
                    ? 40
                    : 1;
        }
    };

    private static final int F64 = 0x7c;
    private static final int FUNCTION_TYPE = 0x60;
    private static final int FUNCTION = 0;
    private static final int MEMORY = 2;

    private static final int TYPE_SECTION = 1;
    private static final int IMPORT_SECTION = 2;
    private static final int FUNCTION_SECTION = 3;
    private static final int EXPORT_SECTION = 7;
    private static final int CODE_SECTION = 10;

    private WasmBackEnd() {}

    /** Compiles a nest that was cut for {@link #TARGET}. */
    public static WasmModule compile(LoopNest nest) {
        List<LoopUse> loops = Stream.of(nest.perCall(), nest.perRow(), nest.perCell())
                .flatMap(List::stream)
                .toList();
        WasmFrame frame = new WasmFrame(nest);
        WasmImports imports = WasmImports.of(loops);
        List<WasmFunction> functions = new ArrayList<>();
        loops.forEach(loop -> functions.add(WasmLoop.write(loop, frame, imports)));
        functions.add(run(nest, imports.primitives().size()));
        return new WasmModule(assemble(imports, functions), nest.ports(), nest.arguments(), frame.end());
    }

    private static WasmFunction run(LoopNest nest, int perCall) {
        int perRow = perCall + nest.perCall().size();
        int perCell = perRow + nest.perRow().size();
        int rows = 0;
        int columns = 1;
        WasmFunction code = new WasmFunction(2);
        int zero = code.number(0).keepInt();
        int one = code.number(1).keepInt();
        int strip = code.number(nest.stripCells()).keepInt();
        call(code, perCall, perRow, zero, zero, one);
        code.count(rows, 1, row -> {
            call(code, perRow, perCell, row, zero, one);
            code.count(columns, nest.stripCells(), first -> {
                int left = code.get(columns).get(first).op(WasmOp.I32_SUB).keepInt();
                code.get(left)
                        .get(strip)
                        .get(left)
                        .get(strip)
                        .op(WasmOp.I32_LT_S)
                        .op(WasmOp.SELECT);
                call(code, perCell, perCell + nest.perCell().size(), row, first, code.keepInt());
            });
        });
        return code;
    }

    /** Calls a range of functions on one strip, which is given as locals. */
    private static void call(WasmFunction code, int from, int to, int row, int firstColumn, int columns) {
        for (int function = from; function < to; function++) {
            code.get(row).get(firstColumn).get(columns).op(WasmOp.CALL, function);
        }
    }

    /** The types are those of imports with one and with two operands, then that of {@code run}, then that of loops. */
    private static byte[] assemble(WasmImports imports, List<WasmFunction> functions) {
        int i32 = WasmFunction.I32;
        List<WasmBytes> types = List.of(
                new WasmBytes().raw(FUNCTION_TYPE, 1, F64, 1, F64),
                new WasmBytes().raw(FUNCTION_TYPE, 2, F64, F64, 1, F64),
                new WasmBytes().raw(FUNCTION_TYPE, 2, i32, i32, 0),
                new WasmBytes().raw(FUNCTION_TYPE, 3, i32, i32, i32, 0));
        List<WasmBytes> imported = new ArrayList<>();
        imported.add(new WasmBytes().name("host").name("memory").raw(MEMORY, 0, 0));
        for (Primitive primitive : imports.primitives()) {
            imported.add(new WasmBytes()
                    .name("math")
                    .name(WasmImports.name(primitive))
                    .raw(FUNCTION, primitive.arity() - 1));
        }
        int run = imports.primitives().size() + functions.size() - 1;
        WasmBytes module = new WasmBytes().raw(0, 'a', 's', 'm', 1, 0, 0, 0);
        section(module, TYPE_SECTION, types);
        section(module, IMPORT_SECTION, imported);
        section(
                module,
                FUNCTION_SECTION,
                functions.stream()
                        .map(each -> new WasmBytes().raw(each.parameters()))
                        .toList());
        section(
                module,
                EXPORT_SECTION,
                List.of(new WasmBytes().name("run").raw(FUNCTION).unsigned(run)));
        section(
                module,
                CODE_SECTION,
                functions.stream().map(WasmFunction::finish).toList());
        return module.toArray();
    }

    private static void section(WasmBytes module, int id, List<WasmBytes> entries) {
        module.raw(id).sized(new WasmBytes().list(entries));
    }
}
