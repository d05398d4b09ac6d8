package io.tilefuse.engine.reuse;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.array.ArraySource;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * One stage's dealings with the cache, during one run of its plan. Any number of threads may use it at once.
 *
 * <p>It looks twice. Before the run it takes the finished pieces, so that nothing is prepared for what they cover. Each
 * task then looks again, and claims what nobody has or is computing. A claim is made only when work on it begins, and a
 * thread ends its claims on a computation before it waits for those of others. So nobody waits for a statement that
 * is itself queued, or for a client that does not read, and waits cannot form a ring.
 */
public final class StageReuse {
    /** Keeping work that costs this much for each byte adds only a few per cent to it. */
    private static final double ALWAYS_KEPT = 512;

    /** Going through the cache at all takes about as long as keeping so many bytes. */
    private static final double ARRANGING_BYTES = 256 << 10;

    /** About a tenth of a second of work. */
    private static final double BRIEF_WAIT = 2e9;

    /** The engine's side. */
    public interface Worker {
        /** Computes the piece over a box. Nobody else may hold on to the tile. */
        Tile compute(Domain box);

        /** The regions of stored arrays that the values in a box may depend on. */
        Map<ArraySource, List<Domain>> footprints(Domain box);

        /** This thread is about to wait for another statement. */
        void willWait();

        void reused(Domain box, boolean awaited);
    }

    private final ResultCache cache;
    private final SourceStamps sources;
    private final Computation computation;
    private final PieceShape shape;
    private final double costPerPoint;
    private final PieceAssembler projection;
    private final CacheCoverage known = new CacheCoverage(new ArrayList<>(), new ArrayList<>());
    private boolean keeps;

    StageReuse(
            ResultCache cache,
            SourceStamps sources,
            Computation computation,
            PieceShape shape,
            List<Atom> types,
            double costPerPoint) {
        this.cache = cache;
        this.sources = sources;
        this.computation = computation;
        this.shape = shape;
        this.costPerPoint = costPerPoint;
        this.projection = new PieceAssembler(computation.space(), shape, types);
    }

    /**
     * Takes the finished pieces for some disjoint boxes, and says whether the run should go through the cache at all.
     *
     * @param bytes about what the pieces for all the boxes take
     */
    boolean begin(List<Domain> wanted, double bytes) {
        boolean askedBefore = false;
        double cost = 0;
        for (Domain box : wanted) {
            List<CachedPiece> near = cache.look(
                            computation.name(), computation.space().part(box))
                    .pieces();
            CacheCoverage cover =
                    cover(box, near.stream().filter(CachedPiece::isFinished).toList());
            known.found().addAll(cover.found());
            known.missing().addAll(cover.missing());
            askedBefore |= !near.isEmpty();
            cost += cost(box);
        }
        keeps = cache.hasRoomFor(bytes);
        double trouble = bytes + ARRANGING_BYTES;
        return askedBefore || cost >= ALWAYS_KEPT * trouble || (keeps && cache.ventures(trouble));
    }

    /** What was there before the run. Those pieces are held until it ends, whatever the cache evicts. */
    public CacheCoverage known() {
        return known;
    }

    public long heldBytes() {
        return known.found().stream()
                .map(PiecePart::piece)
                .distinct()
                .mapToLong(CachedPiece::bytes)
                .sum();
    }

    public PieceShape shape() {
        return shape;
    }

    public PieceAssembler projection() {
        return projection;
    }

    public double cost(Domain box) {
        return costPerPoint * (double) box.cells();
    }

    /** Counts a finished part as reused. */
    public PiecePart use(PiecePart part, boolean awaited, Worker worker) {
        cache.reused(part.piece(), part.box().cells(), awaited);
        worker.reused(part.box(), awaited);
        return part;
    }

    /** Finished parts that make up a box which was missing before the run. */
    public List<PiecePart> obtain(Domain box, Worker worker) {
        ResultCache.Sighting seen;
        CacheCoverage cover;
        List<PiecePart> parts;
        do {
            seen = cache.look(computation.name(), computation.space().part(box));
            cover = cover(box, seen.pieces());
            parts = new ArrayList<>(
                    cover.missing().stream().map(rest -> planned(rest, worker)).toList());
        } while (!cache.claim(seen, parts.stream().map(PiecePart::piece).toList()));
        compute(parts, worker);
        for (PiecePart part : cover.found()) {
            boolean underWay = !part.piece().isFinished();
            if (underWay) {
                worker.willWait();
                part.piece().await();
            }
            parts.addAll(part.piece().isFinished() ? List.of(use(part, underWay, worker)) : obtain(part.box(), worker));
        }
        return parts;
    }

    private CacheCoverage cover(Domain box, List<CachedPiece> near) {
        StridedBox wanted = computation.space().part(box);
        List<PiecePart> offers = new ArrayList<>();
        for (CachedPiece piece : near) {
            StopSignal.check();
            List<Domain> overlap =
                    wanted.overlap(box, piece.lattice(), shape.held(), ResultCache.HANDLING / costPerPoint);
            if (!overlap.isEmpty() && isWorthWaitingFor(piece, overlap) && sources.agreeWith(piece.stamps())) {
                overlap.forEach(shared -> offers.add(new PiecePart(shared, piece)));
            }
        }
        return CacheCoverage.of(box, offers, shape.held());
    }

    /** A small query must not be held up by a huge piece of which it wants a corner. */
    private boolean isWorthWaitingFor(CachedPiece piece, List<Domain> overlap) {
        return piece.isFinished()
                || piece.cost()
                        <= BRIEF_WAIT
                                + 4 * overlap.stream().mapToDouble(this::cost).sum();
    }

    private PiecePart planned(Domain box, Worker worker) {
        return new PiecePart(
                box,
                new CachedPiece(
                        computation.name(),
                        computation.space().part(box),
                        sources.stamps(worker.footprints(box)),
                        cost(box)));
    }

    /** Whatever stops this thread, it leaves no claim behind, and those who waited compute the rest themselves. */
    private void compute(List<PiecePart> claimed, Worker worker) {
        int done = 0;
        try {
            while (done < claimed.size()) {
                PiecePart part = claimed.get(done);
                part.piece()
                        .finish(worker.compute(part.box()).channels().stream()
                                .map(this::lean)
                                .toList());
                done++;
                // Each small move of a window leaves a sliver, which would be more trouble than it saves.
                cache.release(
                        part.piece(),
                        keeps && (known.found().isEmpty() || part.piece().cost() >= ResultCache.HANDLING));
                cache.computed(part.box().cells());
            }
        } finally {
            for (PiecePart part : claimed.subList(done, claimed.size())) {
                cache.release(part.piece(), false);
                part.piece().abandon();
            }
        }
    }

    /** A result that may fail has a channel of faults, which is nearly always all zero. */
    private Channel lean(Channel channel) {
        if (shape.isPartial() || !(channel.values() instanceof int[] values)) {
            return channel;
        }
        for (int value : values) {
            if (value != 0) {
                return channel;
            }
        }
        return Channel.allocate(channel.type(), 0);
    }
}
