package io.tilefuse.formats.raw;

import io.tilefuse.api.type.CellType;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.model.array.WindowedArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import java.nio.ByteBuffer;

/** An array over raw cells, which reads just the bytes of each window. */
public final class RawArray extends WindowedArray {
    private static final int MOST_WINDOW_CELLS = 1 << 20;
    private static final int MOST_WINDOW_BYTES = 8 << 20;

    /** Reading across a gap this small costs less than another call to the operating system. */
    private static final int MOST_GAP_BYTES = 1024;

    private final Bytes bytes;

    private final int cellBytes;
    private final int windowCells;

    /** The bytes must be exactly those of the domain's cells. */
    public RawArray(Bytes bytes, CellType cellType, Domain domain) {
        super(cellType, domain);
        this.bytes = bytes;
        this.cellBytes = cellType.bytes();
        this.windowCells = Math.min(MOST_WINDOW_CELLS, MOST_WINDOW_BYTES / cellBytes);
    }

    @Override
    protected Grid windowsOf(Domain region) {
        return Grid.slabs(region, windowCells);
    }

    @Override
    protected TileRef window(Domain box) {
        return new Window(box);
    }

    /**
     * A box is a sequence of <em>runs</em>, each contiguous in the bytes: part of one axis and all of those after it.
     * The runs along the axis before that one are equally far apart, and make a <em>sheet</em>.
     */
    private final class Window implements TileRef {
        private final Domain box;

        Window(Domain box) {
            this.box = box;
        }

        @Override
        public Domain box() {
            return box;
        }

        @Override
        public Tile load() {
            int runAxis = box.dimension() - 1;
            while (runAxis > 0 && box.extent(runAxis) == domain().extent(runAxis)) {
                runAxis--;
            }
            long[] strides = domain().strides();
            int run = runAxis < 0 ? 1 : (int) (box.extent(runAxis) * strides[runAxis]);
            int runs = runAxis < 1 ? 1 : (int) box.extent(runAxis - 1);
            long pitch = runAxis < 1 ? run : strides[runAxis - 1];

            Tile tile = Tile.allocate(cellType().channels(), box);
            long span = (runs - 1) * pitch + run;
            byte[] buffer = new byte[(int) Math.min(span, Interleaving.batchCells(cellBytes)) * cellBytes];
            for (int cell = 0, cells = tile.cells(); cell < cells; cell += runs * run) {
                long start = offsetOf(cell, strides);
                if ((pitch - run) * cellBytes <= MOST_GAP_BYTES && run * cellBytes <= buffer.length / 2) {
                    readAcrossGaps(start, runs, run, (int) pitch, buffer, tile, cell);
                } else {
                    for (int n = 0; n < runs; n++) {
                        bytes.expect((start + n * pitch) * cellBytes, (long) run * cellBytes);
                    }
                    readRuns(start, runs, run, pitch, buffer, tile, cell);
                }
            }
            return tile;
        }

        /** The place among all cells of this cell of the box. */
        private long offsetOf(int cell, long[] strides) {
            long offset = 0;
            long rest = cell;
            for (int axis = strides.length - 1; axis >= 0; axis--) {
                offset += (box.lo(axis) - domain().lo(axis) + rest % box.extent(axis)) * strides[axis];
                rest /= box.extent(axis);
            }
            return offset;
        }

        private void readRuns(long start, int runs, int run, long pitch, byte[] buffer, Tile tile, int cell) {
            int batch = buffer.length / cellBytes / run;
            if (batch == 0) {
                for (int n = 0; n < runs; n++) {
                    readRun(start + n * pitch, run, buffer, tile, cell + n * run);
                }
                return;
            }
            for (int done = 0; done < runs; done += batch) {
                int cells = Math.min(batch, runs - done) * run;
                ByteBuffer into = ByteBuffer.wrap(buffer, 0, cells * cellBytes);
                bytes.readRuns((start + done * pitch) * cellBytes, run * cellBytes, pitch * cellBytes, into);
                Interleaving.unpack(buffer, 0, tile.channels(), cell + done * run, cells);
            }
        }

        private void readRun(long start, int run, byte[] buffer, Tile tile, int cell) {
            int batch = buffer.length / cellBytes;
            for (int done = 0; done < run; done += batch) {
                int count = Math.min(batch, run - done);
                bytes.read((start + done) * cellBytes, ByteBuffer.wrap(buffer, 0, count * cellBytes));
                Interleaving.unpack(buffer, 0, tile.channels(), cell + done, count);
            }
        }

        private void readAcrossGaps(long start, int runs, int run, int pitch, byte[] buffer, Tile tile, int cell) {
            int batch = 1 + (buffer.length / cellBytes - run) / pitch;
            for (int done = 0; done < runs; done += batch) {
                int count = Math.min(batch, runs - done);
                int span = (count - 1) * pitch + run;
                bytes.read((start + (long) done * pitch) * cellBytes, ByteBuffer.wrap(buffer, 0, span * cellBytes));
                for (int n = 1; n < count; n++) {
                    System.arraycopy(buffer, n * pitch * cellBytes, buffer, n * run * cellBytes, run * cellBytes);
                }
                Interleaving.unpack(buffer, 0, tile.channels(), cell + done * run, count * run);
            }
        }
    }
}
