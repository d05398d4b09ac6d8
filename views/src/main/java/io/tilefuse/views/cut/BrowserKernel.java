package io.tilefuse.views.cut;

import io.tilefuse.engine.cut.CutPlan;
import io.tilefuse.engine.view.ArrayView;
import io.tilefuse.formats.picture.Painter;
import io.tilefuse.jit.Signature;
import io.tilefuse.jit.ir.CallerStream;
import io.tilefuse.jit.wasm.WasmModule;
import io.tilefuse.model.plan.Linear;
import io.tilefuse.model.space.Domain;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * All that a browser needs, beside their cells, to draw the tiles of one level of a map. Numbers of 64 bits are texts, as
 * JSON would round them.
 *
 * @param picture see {@link CutMap#picture}
 * @param cells the name of the cells. While it stays the same, those that a browser holds will do
 * @param brief whether one browser is quick enough for a whole screen
 * @param module a {@link WasmModule} of a {@link PaintingProgram}, in base 64
 * @param ramps for each, its value at the level's first pixel, and its steps from row to row and from column to column
 * @param shades see {@link PaintingProgram#shades}
 */
public record BrowserKernel(
        String picture,
        String cells,
        boolean brief,
        String module,
        int reserved,
        List<KernelPort> ports,
        List<List<String>> ramps,
        List<String> numbers,
        List<Integer> shades) {
    /** An input, a ramp or an output, and which of them. */
    public record KernelPort(CallerStream.Role role, int index) {}

    static BrowserKernel of(String picture, String cells, CutPlan cut, Painter painter, ArrayView view) {
        PaintingProgram painting = new PaintingProgram(cut, painter);
        List<Linear> ramps = cut.rest().ramps();
        WasmModule module = view.module(new Signature(
                painting.program(),
                cut.inputVaries(),
                ramps.stream().map(ramp -> ramp.factor(1) != 0).toList(),
                true));
        Domain space = cut.whole().root().space();
        return new BrowserKernel(
                picture,
                cells,
                cut.costs().isBrief(),
                Base64.getEncoder().encodeToString(module.code()),
                module.reserved(),
                module.ports().stream()
                        .map(port -> new KernelPort(port.role(), port.index()))
                        .toList(),
                ramps.stream()
                        .map(ramp -> texts(Stream.of(ramp.atOrigin(space), ramp.factor(0), ramp.factor(1))))
                        .toList(),
                texts(painting.arguments().stream().limit(module.arguments())),
                IntStream.of(painting.shades()).boxed().toList());
    }

    private static List<String> texts(Stream<Long> numbers) {
        return numbers.map(String::valueOf).toList();
    }
}
