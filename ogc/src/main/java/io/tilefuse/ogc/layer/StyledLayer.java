package io.tilefuse.ogc.layer;

import io.tilefuse.api.type.Atom;
import io.tilefuse.engine.view.ArrayView;
import io.tilefuse.formats.picture.ColourRange;
import io.tilefuse.ogc.style.Style;
import java.util.List;

/**
 * A layer that is open for one request.
 *
 * @param layer what the style's expression makes of it
 * @param view the cells to be coloured, which may be one of that layer's bands
 */
public record StyledLayer(Layer layer, Style style, ArrayView view) implements AutoCloseable {
    private static final ColourRange BYTES = new ColourRange(0, 255);

    /** Changes with the cells and with the style. */
    public String version() {
        return view.validator() + style.tableType() + style.table();
    }

    /** An expression such as {@code {red: 181; green: 0; blue: 38}} names a colour, though its numbers are no bytes. */
    ColourRange rangeFor(ColourRange sampled) {
        List<Atom> bands = view.outline().cellType().channels();
        boolean namesColours = style.hasExpression()
                && bands.size() > 1
                && bands.stream().noneMatch(Atom::isFloating)
                && Math.ceil(sampled.lo()) >= BYTES.lo()
                && Math.floor(sampled.hi()) <= BYTES.hi();
        return namesColours ? BYTES : sampled;
    }

    @Override
    public void close() {
        view.close();
    }
}
