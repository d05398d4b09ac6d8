package io.tilefuse.engine.mosaic;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.binder.warp.Warp;
import io.tilefuse.engine.task.TapBlender;
import io.tilefuse.formats.cells.DerivedArray;
import io.tilefuse.formats.cells.RecentValues;
import io.tilefuse.model.LazyLists;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.array.TileCanvas;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.array.Tiles;
import io.tilefuse.model.plan.Remap;
import io.tilefuse.model.remap.Remapper;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import io.tilefuse.model.tree.Blend;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** An array whose last two axes are a map's rows and columns, on another grid. A tile is made when it is loaded. */
final class WarpedArray implements TiledArray {
    private record SourceChunk(Object owner, Domain box) {}

    /** About so many cells make a tile, or are fetched at a time. */
    private static final long MOST_CELLS = 1 << 20;

    private static final long WIDEST_TILE = 512;
    private static final long NARROWEST_TILE = 16;

    /** Neighbouring blocks of the target need the same chunks of the source. */
    private static final RecentValues<SourceChunk, Tile> RECENT = new RecentValues<>(Tile::bytes);

    private final TiledArray source;
    private final Warp warp;
    private final Domain window;
    private final Domain domain;
    private final CellType cellType;
    private @Nullable Remapper remapper;

    /** @param window the part of the warp's target that this has */
    WarpedArray(TiledArray source, Warp warp, Domain window) {
        this.window = window;
        Object owner = new Object();
        this.source = new DerivedArray(
                source,
                source.cellType(),
                source.hasHoles(),
                tile -> RECENT.get(new SourceChunk(owner, tile.box()), tile::load));
        this.warp = warp;
        this.domain = Remap.withMap(source.domain(), Domain.ofExtents(window.extents()));
        List<CellType> bands = source.cellType().channels().stream()
                .<CellType>map(own -> warp.method().picks() ? own : realFor(own))
                .toList();
        this.cellType = source.cellType() instanceof StructType struct ? struct.withBands(bands) : bands.get(0);
    }

    private static Atom realFor(Atom type) {
        return Atom.FLOAT.holds(type) ? Atom.FLOAT : Atom.DOUBLE;
    }

    @Override
    public CellType cellType() {
        return cellType;
    }

    @Override
    public Domain domain() {
        return domain;
    }

    @Override
    public boolean hasHoles() {
        return true;
    }

    /** As deep as the source's chunks. */
    @Override
    public Grid grid() {
        Domain lanes = Remap.withMap(source.grid().unit(), Domain.ofExtents(1, 1))
                .intersection(domain)
                .orElseThrow();
        long side =
                Math.max(NARROWEST_TILE, Math.min(WIDEST_TILE, (long) Math.sqrt((double) MOST_CELLS / lanes.cells())));
        return new Grid(Remap.withMap(lanes, Domain.ofExtents(side, side)));
    }

    @Override
    public List<TileRef> tiles(Domain region) {
        return domain.intersection(region)
                .map(wanted ->
                        LazyLists.mapped(grid().cut(wanted), box -> TileRef.of(box, () -> compute(inTarget(box)))))
                .orElse(List.of());
    }

    private Domain inTarget(Domain box) {
        long[] corner = box.origin();
        corner[corner.length - 2] += window.lo(0);
        corner[corner.length - 1] += window.lo(1);
        return box.movedTo(corner);
    }

    private synchronized Remapper remapper() {
        if (remapper == null) {
            remapper = warp.open();
        }
        return remapper;
    }

    private Tile compute(Domain box) {
        Remapper taps = remapper();
        TapBlender blender = new TapBlender(
                new Blend(warp, warp.method().statistic()),
                taps,
                window,
                (part, receiver) -> receiver.accept(reals(part)),
                MOST_CELLS * Double.BYTES);
        List<Atom> reals =
                cellType.channels().stream().map(WarpedArray::realFor).toList();
        TileCanvas canvas = new TileCanvas(box, reals, true);
        long side = (long) Math.sqrt((double) TapBlender.mapCells(taps));
        long lanes = (long) (MOST_CELLS / (side * side * Math.max(1, taps.density())));
        Domain deep =
                Grid.slabs(Remap.withMap(box, Domain.ofExtents(1, 1)), lanes).unit();
        for (Domain block :
                new Grid(Remap.withMap(deep, Domain.ofExtents(side, side)).movedTo(box.origin())).cut(box)) {
            StopSignal.check();
            Tile results = Tile.allocate(reals, block);
            blender.blend(block, results.channels());
            canvas.paste(results, block);
        }
        List<Channel> channels = new ArrayList<>();
        canvas.tile()
                .channels()
                .forEach(results ->
                        channels.add(withHoles(results, cellType.channels().get(channels.size()))));
        return new Tile(box, channels);
    }

    /** The source's cells as a blender takes them, with NaN for a hole. */
    private Tile reals(Domain box) {
        return new Tile(
                box,
                Tiles.gather(source, box).channels().stream()
                        .map(this::withNans)
                        .toList());
    }

    private Channel withNans(Channel cells) {
        Atom type = cells.type();
        Channel reals = Channel.allocate(realFor(type), cells.length());
        if (reals.values() instanceof float[] floats) {
            for (int n = 0; n < floats.length; n++) {
                floats[n] = cells.has(n) ? (float) type.toDouble(cells.get(n)) : Float.NaN;
            }
        } else if (reals.values() instanceof double[] doubles) {
            Arrays.setAll(doubles, n -> cells.has(n) ? type.toDouble(cells.get(n)) : Double.NaN);
            if (warp.method().picks()
                    && !type.isFloating()
                    && DoubleStream.of(doubles).anyMatch(value -> Math.abs(value) >= 0x1p53)) {
                throw ErrorCode.OVERFLOW.error("integers can be regridded only below 2^53");
            }
        }
        return reals;
    }

    private static Channel withHoles(Channel reals, Atom type) {
        byte[] present = new byte[reals.length()];
        Channel cells = Channel.allocate(type, present.length);
        int count = 0;
        for (int n = 0; n < present.length; n++) {
            double value = reals.type().toDouble(reals.get(n));
            if (!Double.isNaN(value)) {
                cells.set(n, type.fromDouble(value));
                present[n] = 1;
                count++;
            }
        }
        return count == present.length ? cells : new Channel(type, cells.values(), present);
    }
}
