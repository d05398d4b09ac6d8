package io.tilefuse.storage.catalog;

import io.tilefuse.storage.entry.TreeRoot;
import io.tilefuse.storage.record.RecordReader;
import io.tilefuse.storage.record.RecordWriter;

/**
 * What a linked array has in place of tiles.
 *
 * @param files a tree of linked files
 */
public record LinkEntry(LinkSummary summary, TreeRoot files) {
    public LinkEntry with(TreeRoot changed) {
        return new LinkEntry(summary, changed);
    }

    public void write(RecordWriter out) {
        summary.write(out);
        out.number(files.page()).number(files.size());
    }

    public static LinkEntry read(RecordReader in) {
        return new LinkEntry(LinkSummary.read(in), new TreeRoot(in.number(), in.number()));
    }
}
