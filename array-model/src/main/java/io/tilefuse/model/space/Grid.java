package io.tilefuse.model.space;

import io.tilefuse.api.ErrorCode;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Space cut into copies of one box, repeated in every direction from its own place. */
public record Grid(Domain unit) {
    /**
     * A grid whose boxes hold at most {@code cells} cells of the domain and follow each other in its cell order: whole
     * trailing axes, part of one axis, and one step of those before it.
     */
    public static Grid slabs(Domain domain, long cells) {
        long[] extents = new long[domain.dimension()];
        long room = Math.max(1, cells);
        for (int axis = extents.length - 1; axis >= 0; axis--) {
            extents[axis] = Math.min(room, domain.extent(axis));
            room = Math.max(1, room / domain.extent(axis));
        }
        return new Grid(Domain.ofExtents(extents).movedTo(domain.origin()));
    }

    /** The number of boxes that meet the region, or {@link Long#MAX_VALUE} if there are more. */
    public long count(Domain region) {
        return steps(region).cells();
    }

    /** The part of the region that lies in its {@code n}th box, counting with the last axis fastest. */
    public Domain part(Domain region, long n) {
        Domain steps = steps(region);
        long[] lo = new long[region.dimension()];
        long[] hi = new long[lo.length];
        long rest = n;
        for (int axis = lo.length - 1; axis >= 0; axis--) {
            long start = unit.lo(axis) + (steps.lo(axis) + rest % steps.extent(axis)) * unit.extent(axis);
            rest /= steps.extent(axis);
            lo[axis] = Math.max(start, region.lo(axis));
            hi[axis] = Math.min(start + unit.extent(axis) - 1, region.hi(axis));
        }
        return Domain.of(lo, hi);
    }

    /** The parts of the region, box by box. Each is made when it is asked for. */
    public List<Domain> cut(Domain region) {
        long count = count(region);
        if (count > Integer.MAX_VALUE) {
            throw ErrorCode.LIMIT_EXCEEDED.error("%s falls into more than 2^31 tiles", region);
        }
        return new AbstractList<>() {
            @Override
            public Domain get(int n) {
                return part(region, Objects.checkIndex(n, size()));
            }

            @Override
            public int size() {
                return (int) count;
            }
        };
    }

    /** Which boxes meet the region, as a domain in which the unit is the point zero. */
    public Domain steps(Domain region) {
        long[] first = new long[region.dimension()];
        long[] last = new long[first.length];
        for (int axis = 0; axis < first.length; axis++) {
            first[axis] = Math.floorDiv(region.lo(axis) - unit.lo(axis), unit.extent(axis));
            last[axis] = Math.floorDiv(region.hi(axis) - unit.lo(axis), unit.extent(axis));
        }
        return Domain.of(first, last);
    }

    /** The smallest region of whole boxes that holds this one. */
    public Domain around(Domain region) {
        Domain steps = steps(region);
        long[] lo = new long[region.dimension()];
        long[] hi = new long[lo.length];
        Arrays.setAll(lo, axis -> unit.lo(axis) + steps.lo(axis) * unit.extent(axis));
        Arrays.setAll(hi, axis -> unit.hi(axis) + steps.hi(axis) * unit.extent(axis));
        return Domain.of(lo, hi);
    }
}
