package io.tilefuse.geometry.shape;

import io.tilefuse.model.space.Domain;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The cells of any of one or more figures. */
final class FigureUnion<F extends CellFigure> implements CellFigure {
    private final List<F> parts;
    private final BoxHierarchy boxes;

    FigureUnion(List<F> figures) {
        List<F> byRow = figures.stream()
                .sorted(Comparator.comparingLong(figure -> figure.box().lo(0)))
                .toList();
        this.parts = byRow;
        this.boxes = BoxHierarchy.over(0, byRow.size(), n -> byRow.get(n).box());
    }

    @Override
    public Domain box() {
        return boxes.box();
    }

    @Override
    public WindowCover cover(Domain window) {
        if (!anyNear(window, part -> part.cover(window) != WindowCover.NONE)) {
            return WindowCover.NONE;
        }
        boolean all = anyNear(window, part -> part.box().contains(window) && part.cover(window) == WindowCover.ALL);
        return all ? WindowCover.ALL : WindowCover.UNKNOWN;
    }

    @Override
    public void paint(MaskWindow canvas) {
        forEachNear(canvas.window(), part -> part.paint(canvas));
    }

    boolean anyNear(Domain window, Predicate<F> test) {
        return boxes.anyNear(window, n -> test.test(parts.get(n)));
    }

    void forEachNear(Domain window, Consumer<F> action) {
        boxes.forEachNear(window, n -> action.accept(parts.get(n)));
    }
}
