package io.tilefuse.views;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.engine.view.ArrayView;
import io.tilefuse.formats.text.ScalarText;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Sampling;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The values of a few cells, as text, which unlike a number in JSON can be any of them. */
final class CellTexts {
    private static final int MOST_CELLS = 100_000;

    private CellTexts() {}

    /** For each channel, the cells from the offsets {@code from} to {@code to}, with null for a missing one. */
    static List<List<@Nullable String>> of(ArrayView view, ViewOptions options) {
        return view.sample(Sampling.of(box(options, view.outline().domain()))).channels().stream()
                .map(CellTexts::texts)
                .toList();
    }

    private static Domain box(ViewOptions options, Domain domain) {
        long[] from = options.numbers("from", Long::valueOf).stream()
                .mapToLong(n -> n)
                .toArray();
        long[] to =
                options.numbers("to", Long::valueOf).stream().mapToLong(n -> n).toArray();
        if (from.length != domain.dimension()
                || to.length != from.length
                || IntStream.range(0, from.length)
                        .anyMatch(n -> from[n] < 0 || from[n] > to[n] || to[n] >= domain.extent(n))) {
            throw ErrorCode.BAD_OPERAND.error(
                    "the parameters from and to must be the corners of a box within %s",
                    Domain.ofExtents(domain.extents()));
        }
        Domain box = Domain.of(from, to);
        if (box.cells() > MOST_CELLS) {
            throw ErrorCode.LIMIT_EXCEEDED
                    .error("a box may hold at most %d cells", MOST_CELLS)
                    .advise("Send a query for more.");
        }
        return box;
    }

    private static List<@Nullable String> texts(Channel channel) {
        List<@Nullable String> texts = new ArrayList<>();
        for (int n = 0; n < channel.length(); n++) {
            Tile cell = new Tile(Domain.POINT, List.of(Channel.filled(channel.type(), 1, channel.get(n))));
            texts.add(channel.has(n) ? ScalarText.of(channel.type(), cell) : null);
        }
        return texts;
    }
}
