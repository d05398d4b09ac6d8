package io.tilefuse.storage.catalog;

import io.tilefuse.model.space.Domain;
import io.tilefuse.storage.record.RecordReader;
import io.tilefuse.storage.record.RecordWriter;
import java.util.List;
import java.util.Optional;

/**
 * What holds for all the files of a linked array: the options that they were linked with, and what a query must know
 * without looking at each.
 */
public record LinkSummary(
        Optional<String> pattern,
        List<String> variables,
        boolean raw,
        long files,
        boolean hasHoles,
        int readsAtOnce,
        List<ChannelSpan> spans) {
    /** Channels that always come from one file, and a chunk of theirs. */
    public record ChannelSpan(int first, int count, Domain chunk) {}

    void write(RecordWriter out) {
        out.list(pattern.stream().toList(), out::text).list(variables, out::text);
        out.flag(raw).number(files).flag(hasHoles).number(readsAtOnce);
        out.list(spans, span -> out.number(span.first).number(span.count).domain(span.chunk));
    }

    static LinkSummary read(RecordReader in) {
        return new LinkSummary(
                in.list(in::text).stream().findFirst(),
                in.list(in::text),
                in.flag(),
                in.number(),
                in.flag(),
                in.count(),
                in.list(() -> new ChannelSpan(in.count(), in.count(), in.domain())));
    }
}
