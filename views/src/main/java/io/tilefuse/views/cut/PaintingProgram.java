package io.tilefuse.views.cut;

import static io.tilefuse.model.tree.Primitive.ADD;
import static io.tilefuse.model.tree.Primitive.AND;
import static io.tilefuse.model.tree.Primitive.EQUAL;
import static io.tilefuse.model.tree.Primitive.LESS;
import static io.tilefuse.model.tree.Primitive.MIN;
import static io.tilefuse.model.tree.Primitive.MULTIPLY;
import static io.tilefuse.model.tree.Primitive.SELECT;
import static io.tilefuse.model.tree.Primitive.SUBTRACT;

import io.tilefuse.api.type.Atom;
import io.tilefuse.engine.cut.CutPlan;
import io.tilefuse.formats.picture.ColourRange;
import io.tilefuse.formats.picture.Painter;
import io.tilefuse.model.plan.Program;
import io.tilefuse.model.plan.Sink;
import io.tilefuse.model.plan.Step;
import io.tilefuse.model.tree.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The browser's part of a plan, and then what a {@link Painter} does, as one program. The range is among its arguments.
 *
 * <p>Its first output is a pixel, with red in the lowest byte. For one band it is instead the pixel's place in {@link
 * #shades}. If the plan can fail, a second output is not 0 where it does.
 */
final class PaintingProgram {
    private static final int LEVELS = 256;

    private final List<Step> steps;
    private final List<Long> arguments;
    private final List<Sink> sinks = new ArrayList<>();
    private final ColourRange range;
    private final int[] shades;

    PaintingProgram(CutPlan cut, Painter painter) {
        steps = new ArrayList<>(cut.rest().program().steps());
        arguments = new ArrayList<>(cut.rest().arguments());
        range = painter.range();
        List<Integer> outputs =
                cut.rest().program().sinks().stream().map(Sink::value).toList();
        List<Atom> bands = cut.whole().cellType().channels();
        shades = bands.size() == 1
                ? IntStream.concat(IntStream.of(0), IntStream.of(painter.shades(bands.get(0))))
                        .toArray()
                : new int[0];
        List<Integer> values = outputs.subList(0, bands.size()).stream()
                .map(band -> convert(band, Atom.DOUBLE))
                .toList();
        int present = bands.size() == 1 ? apply(EQUAL, values.get(0), values.get(0)) : number(Atom.BOOL, 1);
        for (int mask = 0; mask < cut.whole().masked().size(); mask++) {
            present = apply(AND, present, outputs.get(bands.size() + mask));
        }
        int pixel = bands.size() == 1
                ? apply(ADD, step(values.get(0), shades.length - 1), number(Atom.LONG, 1))
                : mixed(values.stream().map(value -> step(value, LEVELS)).toList());
        sinks.add(new Sink.Store(apply(SELECT, present, pixel, number(Atom.LONG, 0))));
        if (!cut.whole().faults().isEmpty()) {
            sinks.add(new Sink.Store(outputs.get(outputs.size() - 1)));
        }
    }

    Program program() {
        return new Program(steps, sinks);
    }

    List<Long> arguments() {
        return arguments;
    }

    /** Colours as 0xRRGGBBAA, of which the first is transparent. There are none for several bands. */
    int[] shades() {
        return shades;
    }

    /** The nearest of so many equal steps through the range, and the first for NaN. */
    private int step(int value, int count) {
        int above = apply(SUBTRACT, value, number(Atom.DOUBLE, range.lo()));
        int scaled = apply(MULTIPLY, above, number(Atom.DOUBLE, range.stepsPerUnit(count)));
        int place = apply(ADD, scaled, number(Atom.DOUBLE, 0.5));
        int bounded = convert(apply(MIN, place, number(Atom.DOUBLE, count - 1)), Atom.LONG);
        return apply(SELECT, apply(LESS, number(Atom.DOUBLE, 0), place), bounded, number(Atom.LONG, 0));
    }

    private int mixed(List<Integer> levels) {
        int pixel = levels.size() == 3 ? number(Atom.LONG, LEVELS - 1) : levels.get(levels.size() - 1);
        for (int colour = 2; colour >= 0; colour--) {
            int shifted = apply(MULTIPLY, pixel, number(Atom.LONG, LEVELS));
            pixel = apply(ADD, shifted, levels.get(levels.size() == 2 ? 0 : colour));
        }
        return pixel;
    }

    private int number(Atom type, double value) {
        arguments.add(type.fromDouble(value));
        return add(new Step.Argument(type, arguments.size() - 1));
    }

    private int convert(int value, Atom type) {
        return steps.get(value).type() == type
                ? value
                : add(new Step.Operation(type, Primitive.CONVERT, List.of(value)));
    }

    private int apply(Primitive primitive, Integer... operands) {
        Atom last = steps.get(operands[operands.length - 1]).type();
        return add(new Step.Operation(primitive.isComparison() ? Atom.BOOL : last, primitive, List.of(operands)));
    }

    private int add(Step step) {
        steps.add(step);
        return steps.size() - 1;
    }
}
