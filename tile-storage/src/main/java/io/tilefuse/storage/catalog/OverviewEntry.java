package io.tilefuse.storage.catalog;

import io.tilefuse.model.space.Lattice;
import io.tilefuse.storage.record.RecordReader;
import io.tilefuse.storage.record.RecordWriter;

/** An array's overview: an array of its own, with the same OID, that no collection lists. */
public record OverviewEntry(Lattice lattice, ArrayEntry cells) {
    void write(RecordWriter out) {
        out.domain(lattice.domain()).list(lattice.axes(), axis -> out.number(axis));
        ArrayEntry.FORMAT.write(out, cells);
    }

    static OverviewEntry read(RecordReader in) {
        return new OverviewEntry(new Lattice(in.domain(), in.list(in::count)), ArrayEntry.FORMAT.read(in));
    }
}
