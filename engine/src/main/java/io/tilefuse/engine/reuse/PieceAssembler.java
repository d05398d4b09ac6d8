package io.tilefuse.engine.reuse;

import io.tilefuse.api.type.Atom;
import io.tilefuse.jit.Reducers;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tree.Reducer;
import java.util.ArrayList;
import java.util.List;

/** Project: puts pieces into a region of a stage's outputs, by trimming, sampling and combining them. */
public final class PieceAssembler {
    private final StridedBox space;
    private final PieceShape shape;
    private final List<Atom> types;

    /** Some cells of a channel: where the first is, and how far apart they lie along each axis. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record View(Channel cells, long offset, long[] strides) {
        static View of(Channel cells, Domain all, Domain part) {
            long[] strides = all.strides();
            long offset = 0;
            for (int axis = 0; axis < strides.length; axis++) {
                offset += (part.lo(axis) - all.lo(axis)) * strides[axis];
            }
            return new View(cells, offset, strides);
        }
    }

    PieceAssembler(StridedBox space, PieceShape shape, List<Atom> types) {
        this.space = space;
        this.shape = shape;
        this.types = types;
    }

    /** The region's outputs before any part is added. */
    public Tile initial(Domain region) {
        List<Channel> channels = new ArrayList<>();
        for (Atom type : types) {
            long neutral =
                    shape.isPartial() ? shape.reducers().get(channels.size()).neutral(type) : 0;
            channels.add(Channel.filled(type, Math.toIntExact(region.cells()), neutral));
        }
        return new Tile(region, channels);
    }

    /** Several threads may add to one tile at once, unless the pieces are partial. */
    public void add(PiecePart part, Domain region, Tile target) {
        Domain box = PieceShape.firstAxes(part.box(), shape.held());
        for (int n = 0; n < types.size(); n++) {
            Channel cells = part.piece().cells().get(n);
            Channel output = target.channel(n);
            if (!shape.isPartial()) {
                if (cells.length() > 0) {
                    copy(sample(part, cells), View.of(output, region, box), box);
                }
            } else if (shape.held() == 0) {
                Reducers.merge(shape.reducers().get(n), output, cells);
            } else if (shape.kept() == 0) {
                fold(shape.reducers().get(n), dense(sample(part, cells), box), output);
            } else {
                View place = View.of(output, region, box);
                Channel soFar = dense(place, box);
                Reducers.merge(shape.reducers().get(n), soFar, dense(sample(part, cells), box));
                copy(View.of(soFar, box, box), place, box);
            }
        }
    }

    /** The cells of a piece that a part wants. */
    private View sample(PiecePart part, Channel cells) {
        StridedBox wanted = space.part(part.box());
        long[] strides = new long[shape.held()];
        long offset = 0;
        long stride = 1;
        for (int axis = strides.length - 1; axis >= 0; axis--) {
            Progression had = part.piece().lattice().axis(axis);
            offset += (wanted.axis(axis).first() - had.first()) / had.step() * stride;
            strides[axis] = wanted.axis(axis).step() / had.step() * stride;
            stride *= had.count();
        }
        return new View(cells, offset, strides);
    }

    private static void fold(Reducer reducer, Channel steps, Channel state) {
        Channel step = Channel.allocate(steps.type(), 1);
        for (int n = 0; n < steps.length(); n++) {
            step.set(0, steps.get(n));
            Reducers.merge(reducer, state, step);
        }
    }

    private static Channel dense(View view, Domain box) {
        Channel cells = Channel.allocate(view.cells.type(), (int) box.cells());
        copy(view, View.of(cells, box, box), box);
        return cells;
    }

    private static void copy(View from, View to, Domain box) {
        // The last axes, as far as they are unbroken on both sides, are copied as one run.
        int outer = box.dimension();
        long run = 1;
        while (outer > 0
                && (box.extent(outer - 1) == 1 || (from.strides[outer - 1] == run && to.strides[outer - 1] == run))) {
            run *= box.extent(--outer);
        }
        long[] place = new long[outer];
        long source = from.offset;
        long target = to.offset;
        for (long left = box.cells() / run; left > 0; left--) {
            if (run == 1) {
                to.cells.set((int) target, from.cells.get((int) source));
            } else {
                System.arraycopy(from.cells.values(), (int) source, to.cells.values(), (int) target, (int) run);
            }
            for (int axis = outer - 1; axis >= 0; axis--) {
                long move = ++place[axis] < box.extent(axis) ? 1 : 1 - box.extent(axis);
                source += move * from.strides[axis];
                target += move * to.strides[axis];
                if (move == 1) {
                    break;
                }
                place[axis] = 0;
            }
        }
    }
}
