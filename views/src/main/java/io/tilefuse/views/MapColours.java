package io.tilefuse.views;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.picture.ColourRamp;
import io.tilefuse.formats.picture.ColourRange;
import io.tilefuse.formats.picture.Painter;
import io.tilefuse.formats.picture.Palette;
import io.tilefuse.model.exchange.ArrayOutline;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The colours that the options {@code colormap} and {@code range} give an array.
 *
 * @param own the array's palette, if that is what the ramp is
 */
record MapColours(ColourRamp ramp, Optional<ColourRange> range, Optional<Palette> own) {
    /** Bytes that came with a palette get its colours, unless a range says that they are amounts. */
    static MapColours of(ArrayOutline array, ViewOptions options) {
        Optional<ColourRamp> named = options.get("colormap").map(ColourRamp::parse);
        Optional<ColourRange> range = range(options.numbers("range", Double::valueOf));
        Optional<Palette> own = Palette.of(
                        array.cellType(), array.metadata().bands().get(0))
                .filter(palette -> array.cellType() == Atom.CHAR && named.isEmpty() && range.isEmpty());
        return new MapColours(
                named.or(() -> own.map(Palette::asRamp))
                        .orElseGet(() -> ColourRamp.parse(ColourRamp.usualFor(array.cellType()))),
                range,
                own);
    }

    /** The cells' range is asked for only if none was given. */
    Painter painter(Supplier<ColourRange> ofCells) {
        return new Painter(
                ramp, range.orElseGet(() -> ramp.isDiverging() ? ofCells.get().centred() : ofCells.get()));
    }

    private static Optional<ColourRange> range(List<Double> ends) {
        if (ends.isEmpty()) {
            return Optional.empty();
        }
        if (ends.size() != 2 || !Double.isFinite(ends.get(1) - ends.get(0)) || ends.get(1) - ends.get(0) == 0) {
            throw ErrorCode.BAD_OPERAND.error("the parameter range must be two different numbers, as in -10,35.5");
        }
        return Optional.of(new ColourRange(ends.get(0), ends.get(1)));
    }
}
