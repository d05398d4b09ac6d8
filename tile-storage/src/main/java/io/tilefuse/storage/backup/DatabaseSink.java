package io.tilefuse.storage.backup;

import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.storage.catalog.ArrayEntry;
import io.tilefuse.storage.catalog.NamedTypes;
import io.tilefuse.storage.link.LinkedFile;
import java.io.IOException;
import java.util.Optional;
import java.util.SortedMap;

/** Takes in a whole database: the catalog, then each collection followed by its arrays, each followed by its tiles or its linked files. */
public interface DatabaseSink {
    void catalog(long nextOid, NamedTypes types, SortedMap<String, String> registry) throws IOException;

    void collection(String name, String setType) throws IOException;

    /** Takes an array as it is before any tile or file has been added. */
    void array(ArrayEntry outline, Optional<Metadata> metadata) throws IOException;

    void tile(Domain box, Tile cells) throws IOException;

    void linkedFile(LinkedFile file) throws IOException;

    void end() throws IOException;
}
