package io.tilefuse.jit;

import io.tilefuse.api.Engine;
import io.tilefuse.jit.ir.CallerStream;
import io.tilefuse.jit.ir.CallerStream.Role;
import io.tilefuse.jit.wasm.WasmModule;
import io.tilefuse.model.tile.Channel;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Runs any call with a module, one plane of rows and columns at a time, by laying its cells out as the module asks. */
record NodeKernel(WasmModule module, NodeHost node) implements Kernel {
    /** Fills the room past each row, which must change no result. */
    private static final byte RUBBISH = (byte) 0xa5;

    /** Some cells of an operand, and where they lie in the module's memory. */
    private record Span(Channel channel, int first, int step, int count, int address, boolean isOutput) {
        void copy(ByteBuffer memory, boolean back) {
            memory.position(address);
            for (int n = 0; n < count; n++) {
                if (!back) {
                    channel.writeTo(memory, first + n * step, 1);
                } else if (isOutput) {
                    channel.readFrom(memory, first + n * step, 1);
                }
            }
        }
    }

    @Override
    public Engine run(KernelCall call) {
        CallAxes axes = new CallAxes(module.ports(), call);
        long[] origins = module.ports().stream()
                .mapToLong(port -> port.role() == Role.RAMP
                        ? call.ramps().get(port.index()).start()
                        : CallAxes.operand(port, call).offset())
                .toArray();
        walk(call, axes, axes.count() - 1, origins);
        return Engine.INTERPRETER;
    }

    private void walk(KernelCall call, CallAxes axes, int axis, long[] origins) {
        if (axis == 1) {
            if (axes.extent(0) > 0 && axes.extent(1) > 0) {
                plane(call, axes, origins);
            }
            return;
        }
        long[] moved = origins.clone();
        for (int step = 0; step < axes.extent(axis); step++) {
            walk(call, axes, axis - 1, moved);
            Arrays.setAll(moved, port -> moved[port] + axes.strides(axis)[port]);
        }
    }

    private void plane(KernelCall call, CallAxes axes, long[] origins) {
        List<Long> frame = new ArrayList<>();
        List<Span> spans = new ArrayList<>();
        int end = module.reserved();
        for (int stream = 0; stream < origins.length; stream++) {
            CallerStream port = module.ports().get(stream);
            long rowStep = axes.strides(1)[stream];
            long columnStep = axes.strides(0)[stream];
            if (port.role() == Role.RAMP) {
                frame.addAll(List.of(origins[stream], rowStep, columnStep));
                continue;
            }
            Channel channel =
                    new Channel(port.cell(), CallAxes.operand(port, call).array(), null);
            int bytes = port.cell().bytes();
            if (port.role() == Role.SCATTER) {
                frame.addAll(List.of(end + origins[stream] * bytes, rowStep * bytes, columnStep * bytes));
                spans.add(new Span(channel, 0, 1, channel.length(), end, true));
                end += channel.length() * bytes;
                continue;
            }
            int cells = port.varies() ? axes.extent(0) : 1;
            int room = ((cells + WasmModule.LANES - 1) & -WasmModule.LANES) * bytes;
            frame.addAll(List.of((long) end, rowStep == 0 ? 0L : room, (long) bytes));
            for (int row = 0; row < (rowStep == 0 ? 1 : axes.extent(1)); row++, end += room) {
                int first = (int) (origins[stream] + row * rowStep);
                spans.add(new Span(
                        channel,
                        first,
                        (int) columnStep,
                        cells,
                        end,
                        port.role().isOutput()));
            }
        }
        byte[] image = new byte[end];
        Arrays.fill(image, RUBBISH);
        ByteBuffer memory = ByteBuffer.wrap(image).order(ByteOrder.LITTLE_ENDIAN);
        frame.forEach(memory::putLong);
        memory.asLongBuffer().put(call.arguments(), 0, module.arguments());
        spans.forEach(span -> span.copy(memory, false));
        node.run(module.code(), memory, axes.extent(1), axes.extent(0));
        spans.forEach(span -> span.copy(memory, true));
    }
}
