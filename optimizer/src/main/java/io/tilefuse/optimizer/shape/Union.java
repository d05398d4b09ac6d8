package io.tilefuse.optimizer.shape;

import io.tilefuse.model.space.Domain;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The cells of any of one or more figures. */
final class Union<F extends Figure> implements Figure {
    private final List<F> parts;
    private final BoxTree boxes;

    Union(List<F> figures) {
        List<F> byRow = figures.stream()
                .sorted(Comparator.comparingLong(figure -> figure.box().lo(0)))
                .toList();
        this.parts = byRow;
        this.boxes = BoxTree.over(0, byRow.size(), n -> byRow.get(n).box());
    }

    @Override
    public Domain box() {
        return boxes.box();
    }

    @Override
    public Cover cover(Domain window) {
        if (!anyNear(window, part -> part.cover(window) != Cover.NONE)) {
            return Cover.NONE;
        }
        boolean all = anyNear(window, part -> part.box().contains(window) && part.cover(window) == Cover.ALL);
        return all ? Cover.ALL : Cover.UNKNOWN;
    }

    @Override
    public void paint(Canvas canvas) {
        forEachNear(canvas.window(), part -> part.paint(canvas));
    }

    boolean anyNear(Domain window, Predicate<F> test) {
        return boxes.anyNear(window, n -> test.test(parts.get(n)));
    }

    void forEachNear(Domain window, Consumer<F> action) {
        boxes.forEachNear(window, n -> action.accept(parts.get(n)));
    }
}
