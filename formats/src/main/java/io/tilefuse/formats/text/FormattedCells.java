package io.tilefuse.formats.text;

import io.tilefuse.api.type.CellType;
import io.tilefuse.formats.contract.CellSource;
import io.tilefuse.model.space.Domain;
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
