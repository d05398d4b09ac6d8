package io.tilefuse.geometry.shape;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.array.WindowedArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.Summary;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A shape in the plane as a bool array over its box. A window that no edge passes through has a summary. */
public final class Mask extends WindowedArray {
    private static final int WINDOW_SIDE = 1024;

    private final CellFigure figure;

    private Mask(CellFigure figure) {
        super(Atom.BOOL, figure.box());
        this.figure = figure;
    }

    /** The edges from each vertex to the next. */
    public static Mask ofChain(Vertices vertices) {
        return new Mask(EdgeChain.of(vertices));
    }

    /** The union of one or more polygons, each given as its outer ring and then its holes. Rings close themselves. */
    public static Mask ofPolygons(List<List<Vertices>> polygons) {
        return new Mask(new FigureUnion<>(polygons.stream().map(Mask::polygon).toList()));
    }

    private static CellFigure polygon(List<Vertices> vertices) {
        List<Ring> rings = vertices.stream().map(Ring::of).toList();
        return rings.size() == 1 ? rings.get(0) : PiercedRing.of(rings.get(0), rings.subList(1, rings.size()));
    }

    /** Each window is made once, so that it keeps what it has found out. */
    @Override
    public List<TileRef> tiles(Domain region) {
        return List.copyOf(super.tiles(region));
    }

    @Override
    protected TileRef window(Domain box) {
        return new Window(box);
    }

    /** Windows as square as the region allows, because fewer of those meet an edge. */
    @Override
    protected Grid windowsOf(Domain region) {
        long cells = (long) WINDOW_SIDE * WINDOW_SIDE;
        long height = Math.min(region.extent(0), cells / Math.min(region.extent(1), WINDOW_SIDE));
        long width = Math.min(region.extent(1), cells / height);
        return new Grid(Domain.ofExtents(height, width).movedTo(region.origin()));
    }

    private final class Window implements TileRef {
        private final Domain box;

        /** Asked for again at every read. Threads that race find the same answer. */
        private @Nullable WindowCover cover;

        Window(Domain box) {
            this.box = box;
        }

        @Override
        public Domain box() {
            return box;
        }

        @Override
        public Tile load() {
            StopSignal.check();
            return MaskWindow.of(figure, box).toTile();
        }

        @Override
        public List<Summary> summaries() {
            WindowCover known = cover == null ? figure.cover(box) : cover;
            cover = known;
            int cells = (int) box.cells();
            return switch (known) {
                case NONE -> List.of(new Summary(cells, 0, 0, 0, 0));
                case ALL -> List.of(new Summary(cells, 0, 1, 1, cells));
                case UNKNOWN -> List.of();
            };
        }
    }
}
