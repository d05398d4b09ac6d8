package io.tilefuse.storage.entry;

import io.tilefuse.storage.record.RecordReader;
import io.tilefuse.storage.record.RecordWriter;

/** How the leaves of a tree are written into its pages. */
public interface LeafFormat<T extends TreeEntry> {
    void write(RecordWriter out, T leaf);

    T read(RecordReader in);
}
