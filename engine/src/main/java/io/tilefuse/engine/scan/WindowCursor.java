package io.tilefuse.engine.scan;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.plan.Scan;
import io.tilefuse.model.plan.Supply;
import io.tilefuse.model.tree.Windows;
import java.util.List;
import java.util.Optional;

/**
 * The cursor of a rolling condenser, by the method of van Herk, Gil and Werman.
 *
 * <p>The axis is cut into <em>segments</em> as long as a window. A window is then a suffix of one segment and a prefix
 * of the next. Prefixes grow step by step, and suffixes are made backwards from the values that are held. So a step
 * costs the same for any length, and nothing is ever subtracted: no sum drifts, and a NaN leaves with its window.
 * Segments start at multiples of the length, so a result's last digits do not depend on where a cursor began.
 *
 * <p>States may be much larger than values. Only the suffix at the end of each <em>chunk</em> of a segment is kept, and
 * those within a chunk are made from it when their turn comes.
 */
final class WindowCursor extends Cursor {
    private static final int SHORTEST_CHUNK = 16;

    private final SlideKernels kernels;
    private final int length;
    private final int chunkLength;
    private final List<Long> empty;
    private final LaneStates prefix;

    /** The values of this segment so far, and then the rest of the last one's. */
    private final Rows held;

    /** For each chunk of the last segment, the suffix that follows it. */
    private final Rows marks;

    /** For each place in the present chunk of the last segment, and for its end, the suffix from there on. */
    private final Rows suffixes;

    /** Whether there is no segment before this one, or none that this cursor has seen. */
    private boolean isFirstSegment = true;

    WindowCursor(Scan scan, SlideKernels kernels, int lanes, long position) {
        super(position);
        Scan.Routines routines = scan.routines();
        this.kernels = kernels;
        this.length = length(scan);
        this.chunkLength = chunkLength(length);
        this.empty = routines.empty();
        this.prefix = new LaneStates(routines, lanes);
        this.held = Rows.allocate(valueTypes(scan), length, lanes);
        this.marks = Rows.allocate(routines.stateTypes(), chunks(length), lanes);
        this.suffixes = Rows.allocate(routines.stateTypes(), chunkLength + 1, lanes);
        marks.fill(chunks(length) - 1, empty);
        for (int row = 0; row <= chunkLength; row++) {
            suffixes.fill(row, empty);
        }
    }

    static long heldBytes(Scan scan) {
        int length = length(scan);
        return (long) length * Atom.bytesOf(valueTypes(scan))
                + (chunks(length) + chunkLength(length) + 1L)
                        * Atom.bytesOf(scan.routines().stateTypes());
    }

    private static int length(Scan scan) {
        return Math.toIntExact(((Windows) scan.members()).length());
    }

    private static int chunkLength(int length) {
        return Math.min(length, Math.max(SHORTEST_CHUNK, (int) Math.sqrt(length)));
    }

    private static int chunks(int length) {
        return (length - 1) / chunkLength(length) + 1;
    }

    private static List<Atom> valueTypes(Scan scan) {
        return scan.supplies().stream().map(Supply::type).toList();
    }

    @Override
    long beginStretch() {
        int place = (int) (position % length);
        if (!isFirstSegment && place == 0) {
            prefix.clear();
            for (int chunk = chunks(length) - 1; chunk > 0; chunk--) {
                makeSuffixes(chunk);
                suffixes.copy(0, 1, marks, chunk - 1);
            }
        }
        if (!isFirstSegment && place % chunkLength == 0) {
            makeSuffixes(place / chunkLength);
        }
        return Math.min(length - place, chunkLength - place % chunkLength);
    }

    private void makeSuffixes(int chunk) {
        int first = chunk * chunkLength;
        int count = Math.min(chunkLength, length - first);
        marks.copy(chunk, 1, suffixes, count);
        kernels.prepend()
                .run(
                        count,
                        List.of(suffixes.backFrom(count), held.backFrom(first + count - 1)),
                        List.of(suffixes.backFrom(count - 1)));
    }

    @Override
    void take(Rows values, int row, int steps, Optional<Rows.Walk> results) {
        int place = (int) (position % length);
        if (results.isPresent()) {
            prefix.advance(
                    kernels.slide(),
                    steps,
                    List.of(values.from(row), suffixes.from(place % chunkLength + 1)),
                    List.of(results.get()));
        } else {
            prefix.append(kernels.append(), values, row, steps);
        }
        values.copy(row, steps, held, place);
        isFirstSegment &= place + steps < length;
    }

    @Override
    Cursor resumed() {
        return this;
    }
}
