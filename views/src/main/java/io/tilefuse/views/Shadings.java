package io.tilefuse.views;

import io.tilefuse.engine.view.ArrayView;
import io.tilefuse.formats.picture.ColourRange;
import io.tilefuse.formats.picture.ColourTable;
import io.tilefuse.formats.picture.Painter;
import io.tilefuse.formats.picture.Palette;
import io.tilefuse.model.exchange.ArrayOutline;
import io.tilefuse.views.drawing.Shading;
import io.tilefuse.views.maps.Plane;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Gives maps the colours that tiles would have, but the same for several slices. Thread-safe. */
public final class Shadings {
    private final ColourRanges ranges = new ColourRanges();

    /**
     * The colours of a view whose cells are then read.
     *
     * @param options may give a {@code colormap} and a {@code range}
     * @param slices those from which the range is found otherwise
     * @param widen gives the range to use for the one that is so found
     */
    public Shading of(ArrayView view, ViewOptions options, List<Plane> slices, UnaryOperator<ColourRange> widen) {
        ArrayOutline array = view.outline();
        MapColours colours = MapColours.of(array, options);
        Optional<Palette> own = colours.own();
        if (own.isPresent()) {
            return new Shading(
                    new ColourTable(own.get().asColorMap())::paint,
                    IntStream.range(0, own.get().colors().size())
                            .asDoubleStream()
                            .boxed()
                            .toList(),
                    false);
        }
        Painter painter = colours.painter(() -> widen.apply(ranges.ofAll(view, slices)));
        return array.cellType().bands().size() == 1
                ? Shading.ofAmounts(painter)
                : Shading.ofPicture(painter, array.metadata().bands());
    }
}
