package io.tilefuse.formats;

import io.tilefuse.formats.text.TextLayout;
import io.tilefuse.formats.text.TextStyle;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.type.CellType;
import java.io.IOException;
import java.io.OutputStream;

/** Cells for people to read: a line for each row along the last axis, and an empty line between planes. */
public final class FormattedCells {
    private FormattedCells() {}

    /** Ends with a line break, and leaves the stream open. */
    public static void write(CellType type, Domain domain, CellSource cells, OutputStream out) throws IOException {
        new TextLayout(type, TextStyle.READABLE).write(domain, cells, out);
        out.write('\n');
    }
}
