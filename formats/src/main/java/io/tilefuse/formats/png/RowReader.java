package io.tilefuse.formats.png;

import io.tilefuse.formats.raw.Interleaving;
import java.io.IOException;
import java.io.InputStream;

/** Turns inflated PNG rows of one width into raw cells. */
final class RowReader {
    private final InputStream in;
    private final int depth;
    private final int step;
    private final byte[] cells;

    // Both rows start with a pixel of zeros, which is what the filters see to the left of the picture.
    private byte[] row;
    private byte[] above;

    RowReader(InputStream in, PngHeader header, int width) {
        this.in = in;
        this.depth = header.depth();
        this.step = header.pixelBytes();
        this.cells = new byte[width * step];
        this.row = new byte[step + header.rowBytes(width)];
        this.above = new byte[row.length];
    }

    /** The next row's cells, in an array that the call after it overwrites. */
    byte[] next() throws IOException {
        byte[] spare = above;
        above = row;
        row = spare;
        int filter = in.read();
        if (in.readNBytes(row, step, row.length - step) < row.length - step) {
            throw ChunkReader.damaged("it has fewer pixels than its header says");
        }
        unfilter(filter, row, above, step);
        if (depth >= 8) {
            System.arraycopy(row, step, cells, 0, cells.length);
            Interleaving.swapBytes(cells, 0, cells.length, depth / 8);
        } else {
            for (int x = 0, bit = 0; x < cells.length; x++, bit += depth) {
                cells[x] = (byte) ((row[step + bit / 8] >> (8 - depth - bit % 8)) & ((1 << depth) - 1));
            }
        }
        return cells;
    }

    private static void unfilter(int filter, byte[] row, byte[] above, int step) {
        switch (filter) {
            case 0 -> {}
            case 1 -> {
                for (int at = step; at < row.length; at++) {
                    row[at] += row[at - step];
                }
            }
            case 2 -> {
                for (int at = step; at < row.length; at++) {
                    row[at] += above[at];
                }
            }
            case 3 -> {
                for (int at = step; at < row.length; at++) {
                    row[at] += (byte) (((row[at - step] & 0xff) + (above[at] & 0xff)) >> 1);
                }
            }
            case 4 -> {
                for (int at = step; at < row.length; at++) {
                    row[at] += (byte) paeth(row[at - step] & 0xff, above[at] & 0xff, above[at - step] & 0xff);
                }
            }
            default -> throw ChunkReader.damaged("a row has the unknown filter " + filter);
        }
    }

    /** The neighbour nearest to left + up - corner. */
    private static int paeth(int left, int up, int corner) {
        int fromLeft = Math.abs(up - corner);
        int fromUp = Math.abs(left - corner);
        int fromCorner = Math.abs(left + up - 2 * corner);
        if (fromLeft <= fromUp && fromLeft <= fromCorner) {
            return left;
        }
        return fromUp <= fromCorner ? up : corner;
    }
}
