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
 * <p>States may be much larger than values, so they are kept only for whole <em>chunks</em> of a segment. A window is the
 * end of one chunk, some whole chunks, and the start of another. The suffixes within a chunk are made when their turn
 * comes, and take in the whole chunks too.
 */
final class WindowCursor extends Cursor {
    private static final int SHORTEST_CHUNK = 16;

    private final SlideKernels kernels;
    private final int length;
    private final int chunkLength;

    /** The present chunk so far, and the chunks of this segment before it. */
    private final LaneStates prefix;

    private final LaneStates earlierChunks;

    /** The values of this segment so far, and then the rest of the last one's. */
    private final Rows held;

    /** The state of each chunk of this segment that is done. */
    private final Rows totals;

    /** For each chunk of the last segment, the suffix that follows it. */
    private final Rows marks;

    /** For each place in the present chunk, and for its end, the state from a window's length before it up to the chunk. */
    private final Rows suffixes;

    /** Whether there is no segment before this one, or none that this cursor has seen. */
    private boolean isFirstSegment = true;

    WindowCursor(Scan scan, SlideKernels kernels, int lanes, long position) {
        super(position);
        Scan.Routines routines = scan.routines();
        this.kernels = kernels;
        this.length = length(scan);
        this.chunkLength = chunkLength(length);
        this.prefix = new LaneStates(routines, lanes);
        this.earlierChunks = new LaneStates(routines, lanes);
        this.held = Rows.allocate(valueTypes(scan), length, lanes);
        this.totals = Rows.allocate(routines.stateTypes(), chunks(length), lanes);
        this.marks = Rows.allocate(routines.stateTypes(), chunks(length), lanes);
        this.suffixes = Rows.allocate(routines.stateTypes(), chunkLength + 1, lanes);
        marks.fill(chunks(length) - 1, routines.empty());
    }

    static long heldBytes(Scan scan) {
        int length = length(scan);
        return (long) length * Atom.bytesOf(valueTypes(scan))
                + (2L * chunks(length) + chunkLength(length) + 1)
                        * Atom.bytesOf(scan.routines().stateTypes())
                + LaneStates.bytesPerLane(scan);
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
        if (place % chunkLength == 0) {
            makeSuffixes(place / chunkLength, Math.min(chunkLength, length - place));
        }
        return Math.min(length - place, chunkLength - place % chunkLength);
    }

    private void makeSuffixes(int chunk, int count) {
        if (isFirstSegment) {
            for (int row = 0; row <= count; row++) {
                earlierChunks.copyTo(suffixes, row);
            }
            return;
        }
        if (chunk == 0) {
            marks.copy(0, 1, suffixes, count);
        } else {
            kernels.merge().run(1, List.of(marks.from(chunk), earlierChunks.walk()), List.of(suffixes.from(count)));
        }
        // The chunk's own first value is in no window that is left.
        kernels.prepend()
                .run(
                        count - 1,
                        List.of(suffixes.backFrom(count), held.backFrom(chunk * chunkLength + count - 1)),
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
        if ((place + steps) % chunkLength == 0 || place + steps == length) {
            endChunk(place / chunkLength);
        }
    }

    private void endChunk(int chunk) {
        int last = chunks(length) - 1;
        if (chunk > 0) {
            prefix.copyTo(totals, chunk);
        }
        if (chunk < last) {
            earlierChunks.merge(kernels.merge(), prefix);
        } else if (last > 0) {
            kernels.merge()
                    .run(last, List.of(totals.backFrom(last), marks.backFrom(last)), List.of(marks.backFrom(last - 1)));
            earlierChunks.clear();
        }
        isFirstSegment &= chunk < last;
        prefix.clear();
    }

    @Override
    Cursor resumed() {
        return this;
    }
}
