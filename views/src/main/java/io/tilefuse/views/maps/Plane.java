package io.tilefuse.views.maps;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Orientation;
import io.tilefuse.model.exchange.ArrayOutline;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Sampling;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The two axes of an array that are drawn.
 *
 * @param slice an offset on each of the other axes, in their order
 */
public record Plane(ArrayOutline array, Orientation orientation, List<Long> slice) {
    /** The first slice. Empty if there is only one axis. */
    public static Optional<Plane> of(ArrayOutline array) {
        int dimension = array.domain().dimension();
        if (dimension < 2) {
            return Optional.empty();
        }
        return Optional.of(new Plane(array, Orientation.of(array.metadata()), Collections.nCopies(dimension - 2, 0L)));
    }

    public Plane sliced(List<Long> offsets) {
        List<Long> extents = others().mapToObj(array.domain()::extent).toList();
        if (offsets.size() != extents.size()
                || IntStream.range(0, extents.size())
                        .anyMatch(n -> offsets.get(n) < 0 || offsets.get(n) >= extents.get(n))) {
            throw ErrorCode.BAD_OPERAND
                    .error(
                            "a map shows two axes of this array's %d, and slice must give an offset on each of the others",
                            array.domain().dimension())
                    .advise(
                            extents.isEmpty()
                                    ? "Leave out the parameter slice."
                                    : "Slice the others in the query, or give the parameter slice an offset below each of "
                                            + extents + ".");
        }
        return new Plane(array, orientation, offsets);
    }

    /** The numbers of the axes that are sliced. */
    public IntStream others() {
        return IntStream.range(0, array.domain().dimension()).filter(n -> n != x() && n != y());
    }

    int x() {
        return orientation.x();
    }

    int y() {
        return orientation.y();
    }

    public long width() {
        return array.domain().extent(x());
    }

    public long height() {
        return array.domain().extent(y());
    }

    Axis axis(int n) {
        return array.metadata().axes().get(n);
    }

    /** In this slice, the cells that a sample takes from another. */
    public Sampling resliced(Sampling other) {
        return sampling(other.shape(), other.offsets().get(x()), other.offsets().get(y()));
    }

    /** The sample of a shape of rows and columns. */
    public Sampling sampling(Domain shape, Sampling.Offsets alongX, Sampling.Offsets alongY) {
        Iterator<Long> fixed = slice.iterator();
        List<Sampling.Offsets> offsets = new ArrayList<>();
        for (int n = 0; n < array.domain().dimension(); n++) {
            offsets.add(n == x() ? alongX : n == y() ? alongY : Sampling.Stride.fixed(fixed.next()));
        }
        return new Sampling(shape, offsets);
    }
}
