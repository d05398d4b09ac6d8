package io.tilefuse.formats.text;

import io.tilefuse.api.type.CellType;
import io.tilefuse.formats.contract.CellSource;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** Writes an array's cells with the punctuation that shows its axes. */
public final class TextLayout {
    static final int FLUSH_BYTES = 32 * 1024;

    private final CellText cellText;
    private final TextStyle.Axes style;

    /** Appends one cell of a run. */
    interface Speller {
        void write(Channel[] run, int cell, TextBuffer out);
    }

    public TextLayout(CellType type, TextStyle style) {
        this.cellText = new CellText(type, style.cells());
        this.style = style.axes();
    }

    /** Writes one cell. */
    public void write(Tile cell, OutputStream out) throws IOException {
        TextBuffer text = new TextBuffer();
        cellText.write(cell.channels().toArray(Channel[]::new), 0, text);
        text.moveTo(out);
    }

    public void write(Domain domain, CellSource cells, OutputStream out) throws IOException {
        write(style, domain, cells, out, cellText::write);
    }

    static void write(TextStyle.Axes style, Domain domain, CellSource cells, OutputStream out, Speller speller)
            throws IOException {
        long[] extents = domain.extents();
        long[] position = new long[extents.length];
        int depth = Math.max(0, style.outer() ? extents.length : extents.length - 1);
        byte[][] gaps = new byte[extents.length + 1][];
        Arrays.setAll(
                gaps,
                ended -> TextBuffer.encode(ended == extents.length ? style.end().repeat(depth) : gap(style, ended)));

        TextBuffer text = new TextBuffer();
        text.append(TextBuffer.encode(style.start().repeat(depth)));
        for (Tile run = cells.next(); run != null; run = cells.next()) {
            Channel[] channels = run.channels().toArray(Channel[]::new);
            for (int cell = 0, count = run.cells(); cell < count; cell++) {
                speller.write(channels, cell, text);
                text.append(gaps[advance(position, extents)]);
                if (text.length() >= FLUSH_BYTES) {
                    text.moveTo(out);
                }
            }
        }
        text.moveTo(out);
    }

    /** What follows a cell that is the last along this many axes, but not the last of all. */
    private static String gap(TextStyle.Axes style, int ended) {
        String separator = switch (ended) {
            case 0 -> style.betweenCells();
            case 1 -> style.betweenRows();
            default -> style.betweenPlanes();
        };
        return style.end().repeat(ended) + separator + style.start().repeat(ended);
    }

    /** Steps to the next cell, and returns how many axes came to their end. */
    static int advance(long[] position, long[] extents) {
        int axis = position.length - 1;
        while (axis >= 0 && ++position[axis] == extents[axis]) {
            position[axis--] = 0;
        }
        return position.length - 1 - axis;
    }
}
