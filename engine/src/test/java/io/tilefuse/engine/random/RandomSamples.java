package io.tilefuse.engine.random;

import io.tilefuse.engine.random.model.Box;
import io.tilefuse.engine.random.model.Kind;
import io.tilefuse.engine.random.model.ModelType;
import io.tilefuse.engine.random.model.ModelValue;
import io.tilefuse.engine.random.model.Nulls;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Random types, numbers, null sets and arrays. */
final class RandomSamples {
    private static final List<Double> EXTREMES = List.of(
            Double.NaN,
            Double.POSITIVE_INFINITY,
            Double.NEGATIVE_INFINITY,
            -0.0,
            0.0,
            0.5,
            -0.5,
            -2.5,
            0.49999999999999994,
            255.5,
            0x1p23 + 1,
            0x1p31,
            -0x1p31 - 1,
            0x1p32,
            0x1p52 + 1,
            0x1p63,
            -0x1p63,
            0x1p64,
            (double) Float.MAX_VALUE,
            (double) Float.MIN_VALUE,
            -Double.MAX_VALUE,
            Double.MIN_VALUE);

    private final Dice dice;

    RandomSamples(Dice dice) {
        this.dice = dice;
    }

    Kind kind() {
        return dice.among(Kind.ALL);
    }

    ModelType type() {
        if (!dice.oneIn(5)) {
            return ModelType.of(kind());
        }
        List<String> names = List.of("red", "green", "blue").subList(0, 2 + dice.below(2));
        return new ModelType(names.stream().map(name -> kind()).toList(), names);
    }

    /** Small numbers meet each other and the null values often, and their sums are exact. */
    Number small(Kind kind) {
        if (kind == Kind.BOOL) {
            return dice.between(0, 1);
        }
        return kind.convert(dice.between(kind.signed ? -4 : 0, 9) + (dice.oneIn(4) ? 0.25 : 0));
    }

    Number extreme(Kind kind) {
        if (kind.isFloating()) {
            return kind.convert(dice.among(EXTREMES));
        }
        BigInteger edge = dice.of(kind.least, kind.greatest, kind.greatest.shiftRight(1), BigInteger.ZERO);
        return kind.wrap(edge.add(BigInteger.valueOf(dice.between(-1, 1))));
    }

    private Number any(Kind kind) {
        return kind.isFloating()
                ? kind.convert(dice.gaussian() * Math.pow(10, dice.between(-2, 5)))
                : kind.wrap(BigInteger.valueOf(dice.bits() >> dice.below(Long.SIZE)));
    }

    Number number(Kind kind) {
        return dice.oneIn(8) ? extreme(kind) : dice.oneIn(6) ? any(kind) : small(kind);
    }

    Nulls nulls() {
        List<Nulls.Range> ranges = new ArrayList<>();
        do {
            double low = dice.of(0.0, 1.0, 2.0, 3.0, 5.0, 7.0, -1.0, 2.25, 255.0, -9999.0, Double.NaN);
            ranges.add(new Nulls.Range(low, dice.oneIn(4) ? low + 2 : low));
        } while (dice.oneIn(3));
        return new Nulls(ranges);
    }

    /** Ramps and plateaus give tiles a narrow range, by which the engine can skip them. */
    ModelValue array(ModelType type, Box box) {
        List<IntFunction<Number>> bands =
                type.kinds().stream().map(kind -> texture(kind, box)).toList();
        return ModelValue.of(
                type, box, Nulls.NONE, (band, cell) -> bands.get(band).apply(cell));
    }

    private IntFunction<Number> texture(Kind kind, Box box) {
        int axis = dice.below(box.axes());
        long extent = box.extent(axis);
        ToLongFunction<Integer> along = cell -> box.pointAt(cell)[axis] - box.low(axis);
        List<Number> plateaus =
                Stream.generate(() -> number(kind)).limit(dice.between(1, 4)).toList();
        int rarity = 1 + box.cells() / 3;
        return switch (dice.below(7)) {
            case 0 -> cell -> dice.oneIn(4) ? extreme(kind) : any(kind);
            case 1 -> cell -> number(kind);
            case 2 -> cell -> dice.oneIn(2) ? any(kind) : small(kind);
            case 3 -> cell -> kind.convert(along.applyAsLong(cell) * 40 / extent - 10 + dice.below(3));
            case 4 ->
                cell -> dice.oneIn(rarity)
                        ? extreme(kind)
                        : plateaus.get((int) (along.applyAsLong(cell) * plateaus.size() / extent));
            default -> cell -> small(kind);
        };
    }

    Box boxOf(long[] extents) {
        long reach = dice.of(0, 5, 5, 1000);
        return new Box(Box.point(extents.length, axis -> dice.between(-reach, reach)), extents);
    }

    /** Some box inside another. */
    Box within(Box outer, long[] extents) {
        return new Box(
                Box.point(extents.length, axis -> dice.between(outer.low(axis), outer.high(axis) - extents[axis] + 1)),
                extents);
    }

    /** Extents with at most about so many cells. One axis, most often the last, takes what the others leave. */
    long[] extents(int axes, long cells) {
        long side = Math.max(1, (long) Math.pow(cells, 1.0 / axes));
        long[] extents = Box.point(axes, axis -> dice.between(1, side));
        int longest = dice.oneIn(4) ? dice.below(axes) : axes - 1;
        extents[longest] = 1;
        extents[longest] = Math.max(1, cells / Box.cells(extents));
        return extents;
    }
}
