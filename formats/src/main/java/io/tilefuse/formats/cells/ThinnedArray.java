package io.tilefuse.formats.cells;

import io.tilefuse.api.type.CellType;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Every so many rows and columns of a picture, as the coarsest of its overviews that is fine enough shows them. Each
 * cell is the overview's pixel in which the centre of the picture's own lies.
 */
public final class ThinnedArray implements TiledArray {
    private final TiledArray source;
    private final Domain picture;
    private final int step;
    private final Domain domain;

    private ThinnedArray(TiledArray source, Domain picture, int step) {
        this.source = source;
        this.picture = picture;
        this.step = step;
        this.domain = thinned(picture, step);
    }

    /** If no overview serves, the cells are the picture's own. All have two axes, from 0. */
    public static TiledArray of(TiledArray picture, List<TiledArray> overviews, int step) {
        TiledArray source = serving(picture.domain(), overviews, step).orElse(picture);
        return source.domain().equals(thinned(picture.domain(), step))
                ? source
                : new ThinnedArray(source, picture.domain(), step);
    }

    /** Some writers round an overview's size down, and others up. */
    public static Optional<TiledArray> serving(Domain picture, List<TiledArray> overviews, int step) {
        return overviews.stream()
                .filter(each -> each.domain().extent(0) >= picture.extent(0) / step
                        && each.domain().extent(1) >= picture.extent(1) / step)
                .min(Comparator.comparingLong(each -> each.domain().cells()));
    }

    private static Domain thinned(Domain picture, int step) {
        return Domain.ofExtents(picture.hi(0) / step + 1, picture.hi(1) / step + 1);
    }

    @Override
    public CellType cellType() {
        return source.cellType();
    }

    @Override
    public Domain domain() {
        return domain;
    }

    @Override
    public boolean hasHoles() {
        return source.hasHoles();
    }

    @Override
    public Grid grid() {
        Domain unit = source.grid().unit();
        return new Grid(
                Domain.ofExtents(Math.max(1, firstIn(0, unit.extent(0))), Math.max(1, firstIn(1, unit.extent(1)))));
    }

    /** One for each of the source's tiles that has any of the cells. */
    @Override
    public List<TileRef> tiles(Domain region) {
        return domain.intersection(region).stream()
                .flatMap(wanted -> source
                        .tiles(Domain.of(
                                new long[] {inSource(0, wanted.lo(0)), inSource(1, wanted.lo(1))},
                                new long[] {inSource(0, wanted.hi(0)), inSource(1, wanted.hi(1))}))
                        .stream())
                .flatMap(tile -> cellsIn(tile.box()).map(box -> TileRef.of(box, () -> pick(tile, box))).stream())
                .toList();
    }

    private long inSource(int axis, long index) {
        return (long) ((index * step + 0.5) * source.domain().extent(axis) / picture.extent(axis));
    }

    /** The first index whose pixel lies at or after a place in the source, or else the extent. */
    private long firstIn(int axis, long place) {
        long index = Math.max(0, place * picture.extent(axis) / source.domain().extent(axis) / step - 1);
        while (index < domain.extent(axis) && inSource(axis, index) < place) {
            index++;
        }
        return Math.min(index, domain.extent(axis));
    }

    private Optional<Domain> cellsIn(Domain box) {
        long[] lo = {firstIn(0, box.lo(0)), firstIn(1, box.lo(1))};
        long[] hi = {firstIn(0, box.hi(0) + 1) - 1, firstIn(1, box.hi(1) + 1) - 1};
        return lo[0] <= hi[0] && lo[1] <= hi[1] ? Optional.of(Domain.of(lo, hi)) : Optional.empty();
    }

    private Tile pick(TileRef tile, Domain box) {
        Domain from = tile.box();
        int[] offsets = new int[(int) box.cells()];
        int n = 0;
        for (long row = box.lo(0); row <= box.hi(0); row++) {
            long start = (inSource(0, row) - from.lo(0)) * from.extent(1) - from.lo(1);
            for (long column = box.lo(1); column <= box.hi(1); column++) {
                offsets[n++] = (int) (start + inSource(1, column));
            }
        }
        return new Tile(
                box,
                tile.load().channels().stream()
                        .map(channel -> pick(channel, offsets))
                        .toList());
    }

    private static Channel pick(Channel channel, int[] offsets) {
        Channel picked = Channel.allocate(channel.type(), offsets.length);
        byte[] all = channel.present();
        byte[] present = all == null ? null : new byte[offsets.length];
        for (int n = 0; n < offsets.length; n++) {
            picked.set(n, channel.get(offsets[n]));
            if (all != null && present != null) {
                present[n] = all[offsets[n]];
            }
        }
        return new Channel(channel.type(), picked.values(), present);
    }
}
