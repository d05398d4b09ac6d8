package io.tilefuse.storage.catalog;

import io.tilefuse.model.space.Domain;
import io.tilefuse.storage.record.RecordReader;
import io.tilefuse.storage.record.RecordWriter;
import java.util.List;

/**
 * What a query must know of all the files of a linked array, without looking at each.
 *
 * @param arrangement how the files lie to each other, which storage does not read
 */
public record LinkSummary(long files, boolean hasHoles, int readsAtOnce, int arrangement, List<ChannelSpan> spans) {
    /** Channels that always come from one file, and a chunk of theirs. */
    public record ChannelSpan(int first, int count, Domain chunk) {}

    void write(RecordWriter out) {
        out.number(files).flag(hasHoles).number(readsAtOnce).number(arrangement);
        out.list(spans, span -> out.number(span.first).number(span.count).domain(span.chunk));
    }

    static LinkSummary read(RecordReader in) {
        return new LinkSummary(
                in.number(),
                in.flag(),
                in.count(),
                in.count(),
                in.list(() -> new ChannelSpan(in.count(), in.count(), in.domain())));
    }
}
