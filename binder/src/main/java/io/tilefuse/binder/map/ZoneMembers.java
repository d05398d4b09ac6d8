package io.tilefuse.binder.map;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.StructType;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tree.Groups;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The cells of several zones of a map, lined up along one axis. A cell that is in two zones comes twice.
 *
 * <p>They go block by block of the map, in Z-order, and only within a block zone by zone. So whatever the tiling and
 * the order of the zones, the members that need one tile lie together, and a pass along the axis is one scan.
 */
public final class ZoneMembers {
    private static final int BLOCK = 128;

    private record Piece(long block, int zone, RowRun run, double share) {}

    private final List<Piece> pieces = new ArrayList<>();
    private final long[] starts;
    private final int zones;

    public ZoneMembers(Stream<List<SharedRun>> coverages) {
        int zone = 0;
        for (Iterator<List<SharedRun>> each = coverages.iterator(); each.hasNext(); zone++) {
            for (SharedRun run : each.next()) {
                for (int lo = run.lo(); lo <= run.hi(); lo += BLOCK - lo % BLOCK) {
                    RowRun part = new RowRun(run.row(), lo, Math.min(run.hi(), lo + BLOCK - 1 - lo % BLOCK));
                    pieces.add(new Piece(interleave(run.row() / BLOCK, lo / BLOCK), zone, part, run.share()));
                }
                Coverage.requireFew(pieces.size());
            }
        }
        pieces.sort(Comparator.comparingLong(Piece::block)); // stable
        this.zones = zone;
        this.starts = new long[pieces.size() + 1];
        for (int n = 0; n < pieces.size(); n++) {
            starts[n + 1] = starts[n] + pieces.get(n).run().length();
        }
    }

    private static long interleave(int row, int column) {
        long code = 0;
        for (int bit = 0; (row | column) >> bit != 0; bit++) {
            code |= (long) ((row >> bit & 1) * 2 + (column >> bit & 1)) << (2 * bit);
        }
        return code;
    }

    public long count() {
        return starts[pieces.size()];
    }

    /** The zone of each member. */
    public Groups groups() {
        int[] firsts = IntStream.rangeClosed(0, pieces.size())
                .filter(n -> n == 0
                        || n == pieces.size()
                        || pieces.get(n).zone() != pieces.get(n - 1).zone())
                .toArray();
        return new Groups(
                zones,
                IntStream.of(firsts).mapToLong(n -> starts[n]).toArray(),
                IntStream.of(firsts)
                        .limit(firsts.length - 1)
                        .map(n -> pieces.get(n).zone())
                        .toArray());
    }

    /** The row and the column of each member. */
    public TiledArray places() {
        return new PaintedArray(
                StructType.numbered(List.of(Atom.INT64, Atom.INT64)), Domain.ofExtents(count()), (box, tile) -> {
                    long[] rows = (long[]) tile.channel(0).values();
                    long[] columns = (long[]) tile.channel(1).values();
                    forEachMember(box, (n, piece, step) -> {
                        rows[n] = piece.run().row();
                        columns[n] = piece.run().lo() + step;
                    });
                });
    }

    /** How much of each member its zone covers. */
    public TiledArray shares() {
        return new PaintedArray(Atom.DOUBLE, Domain.ofExtents(count()), (box, tile) -> {
            double[] shares = (double[]) tile.channel(0).values();
            forEachMember(box, (n, piece, step) -> shares[n] = piece.share());
        });
    }

    /** Takes a member's offset in a box, its piece, and its offset in that. */
    private interface MemberVisitor {
        void visit(int n, Piece piece, long step);
    }

    private void forEachMember(Domain box, MemberVisitor visitor) {
        int found = Arrays.binarySearch(starts, box.lo(0));
        int piece = found < 0 ? -found - 2 : found;
        int count = (int) box.cells();
        for (int n = 0; n < count; n++) {
            long member = box.lo(0) + n;
            piece += member == starts[piece + 1] ? 1 : 0;
            visitor.visit(n, pieces.get(piece), member - starts[piece]);
        }
    }
}
