package io.tilefuse.ogc.layer;

import io.tilefuse.engine.view.ArrayView;
import io.tilefuse.ogc.style.Style;

/**
 * A layer that is open for one request.
 *
 * @param layer what the style's expression makes of it
 * @param view the cells to be coloured, which may be one of that layer's bands
 */
public record StyledLayer(Layer layer, Style style, ArrayView view) implements AutoCloseable {
    /** Changes with the cells and with the style. */
    public String version() {
        return view.validator() + style.tableType() + style.table();
    }

    @Override
    public void close() {
        view.close();
    }
}
