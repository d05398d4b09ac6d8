package io.tilefuse.model.tile;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.space.Domain;
import java.util.Objects;

/** Copies a channel into another order of axes, or into a type that holds its values. */
public final class AxisReordering {
    private final Channel from;
    private final long[] strides;
    private final Domain shape;
    private final Channel to;
    private final boolean toReal;
    private int next;

    private AxisReordering(Channel from, long[] strides, Domain shape, Atom type) {
        this.from = from;
        this.strides = strides;
        this.shape = shape;
        toReal = type.isFloating() && !from.type().isFloating();
        to = new Channel(
                type,
                Channel.allocate(type, from.length()).values(),
                from.present() == null ? null : new byte[from.length()]);
    }

    /**
     * The channel in the order of the shape, or the channel itself if that changes nothing.
     *
     * @param strides how far apart the channel has the neighbours along each axis of the shape
     */
    public static Channel of(Channel from, long[] strides, Domain shape, Atom type) {
        long[] wanted = shape.strides();
        boolean same = from.type() == type;
        for (int axis = 0; axis < wanted.length; axis++) {
            same &= shape.extent(axis) == 1 || strides[axis] == wanted[axis];
        }
        if (same) {
            return from;
        }
        AxisReordering copy = new AxisReordering(from, strides, shape, type);
        copy.walk(0, 0);
        return copy.to;
    }

    private void walk(int axis, int start) {
        int end = start + (int) (shape.extent(axis) * Math.max(1, strides[axis]));
        byte[] present = to.present();
        for (int cell = start; cell < end; cell += (int) Math.max(1, strides[axis])) {
            if (axis < strides.length - 1) {
                walk(axis + 1, cell);
            } else {
                if (present != null) {
                    present[next] = Objects.requireNonNull(from.present())[cell];
                }
                to.set(next++, toReal ? to.type().fromDouble(from.type().toDouble(from.get(cell))) : from.get(cell));
            }
        }
    }
}
