package io.tilefuse.ingest.cube;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.CellRuns;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A tile that is made of files which may overlap. Each cell remembers the rank of the file that gave it, so the pieces
 * may come in any order. A missing cell never wins. One thread at a time may use it.
 */
public final class LayeredCanvas {
    /** What a cell takes beside its value, in each channel. */
    public static final int EXTRA_BYTES = Integer.BYTES + 1;

    private final FileLayers layers;
    private final Domain box;
    private final List<Channel> channels;

    /** One more than the rank of each cell's file. It is negative if that file lacks the cell, and 0 where none lies. */
    private final int[][] marks;

    public LayeredCanvas(FileLayers layers, Domain box, List<Atom> types) {
        this.layers = layers;
        this.box = box;
        this.channels = Tile.allocate(types, box).channels();
        this.marks = new int[types.size()][(int) box.cells()];
    }

    /** Takes a part of the cells that a file has at a place, for the channels from one on. */
    public void paste(int rank, Tile cells, Domain place, Domain part, int firstChannel) {
        CellRuns runs = new CellRuns(part.intersection(box).orElseThrow(), place, box);
        for (int n = 0; n < cells.channels().size(); n++) {
            Channel offered = cells.channel(n);
            int channel = firstChannel + n;
            runs.forEach((from, to, length) -> paste(rank + 1, offered, from, channel, to, length));
        }
    }

    private void paste(int mark, Channel offered, int from, int channel, int to, int length) {
        Channel own = channels.get(channel);
        int[] known = marks[channel];
        for (int n = 0; n < length; n++) {
            int cell = to + n;
            int before = known[cell];
            if (!offered.has(from + n)) {
                known[cell] = before == 0 ? -mark : before;
            } else if (before > 0 && layers.mustAgree() && own.get(cell) != offered.get(from + n)) {
                throw layers.clash(before - 1, mark - 1, pointAt(cell));
            } else if (before <= 0 || mark < before) {
                own.set(cell, offered.get(from + n));
                known[cell] = mark;
            }
        }
    }

    public Domain box() {
        return box;
    }

    /** The place of the cell that has so many before it. */
    public long[] pointAt(int cell) {
        long[] point = box.strides();
        Arrays.setAll(point, axis -> box.lo(axis) + cell / point[axis] % box.extent(axis));
        return point;
    }

    /** The rank of the file that gave a cell, or else of one that lacks it. It is -1 where no file lies. */
    public int rankAt(int channel, int cell) {
        return Math.abs(marks[channel][cell]) - 1;
    }

    /** The cells. Nothing may be pasted afterwards. */
    public Tile tile() {
        List<Channel> masked = new ArrayList<>();
        for (Channel channel : channels) {
            int[] known = marks[masked.size()];
            byte[] present = new byte[known.length];
            int count = 0;
            for (int cell = 0; cell < known.length; cell++) {
                present[cell] = (byte) (known[cell] > 0 ? 1 : 0);
                count += present[cell];
            }
            masked.add(new Channel(channel.type(), channel.values(), count == known.length ? null : present));
        }
        return new Tile(box, masked);
    }
}
