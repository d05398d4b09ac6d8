package io.tilefuse.formats.io;

import io.tilefuse.api.type.CellType;

/** What a decoder may ask of the query that runs it. The query closes all that it hands out. */
public interface Workspace extends SpoolSource {
    /** The file that the option {@code filePaths} names, if the query may read it. */
    Bytes file(String path);

    /** The type that the option {@code basetype} spells. */
    CellType cellType(String basetype);
}
