package io.tilefuse.views;

import io.tilefuse.engine.view.ArrayView;
import io.tilefuse.formats.request.EncodeRequest;
import io.tilefuse.formats.request.Options;
import io.tilefuse.formats.zarr.ZarrLayout;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Sampling;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A view as a Zarr store, each of whose chunks is computed when it is asked for. */
final class ZarrStore {
    /** A chunk has at most 2 to the power of this many cells. */
    private static final int CHUNK_BITS = 21;

    private final ArrayView view;
    private final Domain domain;
    private final Domain chunk;
    private final ZarrLayout layout;

    /** The view's query ends in an encode to Zarr. */
    ZarrStore(ArrayView view) {
        this.view = view;
        this.domain = Domain.ofExtents(view.outline().domain().extents());
        this.chunk = chunkOf(domain);
        EncodeRequest request = EncodeRequest.of(
                Options.parse(""), view.encoding().orElseThrow().array());
        this.layout = new ZarrLayout(ZarrLayout.variablesOf(request), domain, chunk);
    }

    /**
     * Chunks do not follow the tiles, because a client may hold older metadata while the array is re-tiled or grows.
     * These change only together with their size in bytes, which such a client notices.
     */
    private static Domain chunkOf(Domain domain) {
        long side = 1L << (CHUNK_BITS / domain.dimension());
        return Domain.ofExtents(LongStream.of(domain.extents())
                .map(extent -> Math.min(side, Long.highestOneBit(2 * extent - 1)))
                .toArray());
    }

    Optional<ViewDocument.Content> get(String key) {
        return Optional.ofNullable(layout.known().get(key))
                .or(() -> cells(key))
                .map(value -> out -> out.write(value.get()));
    }

    private Optional<Supplier<byte[]>> cells(String key) {
        List<String> steps = List.of(key.substring(key.lastIndexOf('/') + 1).split("\\.", -1));
        if (steps.size() != domain.dimension() || !steps.stream().allMatch(step -> step.matches("\\d{1,12}"))) {
            return Optional.empty();
        }
        long[] index = steps.stream().mapToLong(Long::parseLong).toArray();
        long[] lo = IntStream.range(0, index.length)
                .mapToLong(n -> index[n] * chunk.extent(n))
                .toArray();
        long[] hi = IntStream.range(0, index.length)
                .mapToLong(n -> Math.min(domain.hi(n), lo[n] + chunk.hi(n)))
                .toArray();
        return layout.bands().stream()
                .filter(band -> ZarrLayout.key(band, index).equals(key)
                        && IntStream.range(0, lo.length).allMatch(n -> lo[n] <= hi[n]))
                .findFirst()
                .map(band -> () -> layout.encode(band, view.sample(Sampling.of(Domain.of(lo, hi)))));
    }
}
