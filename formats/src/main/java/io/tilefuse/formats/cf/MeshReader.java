package io.tilefuse.formats.cf;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.array.Tiles;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.mesh.Degrees;
import io.tilefuse.model.mesh.Mesh;
import io.tilefuse.model.mesh.MeshOutline;
import io.tilefuse.model.mesh.MeshPart;
import io.tilefuse.model.mesh.MeshPlaces;
import io.tilefuse.model.mesh.MeshSource;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.TileRef;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Reads the numbers of a curvilinear grid from a file, which must still be open. */
final class MeshReader implements MeshSource {
    private static final List<MeshPart> CENTRES = List.of(MeshPart.LONGITUDES, MeshPart.LATITUDES);

    /** In degrees, a few times the rounding of a longitude as a float. */
    private static final double ROUNDING = 1e-4;

    private static final int STRIP_CELLS = 1 << 16;

    private final MeshVariables variables;
    private final MeshOutline outline;

    /** The indices along the dimensions that come before the grid's, of which there is one if there are none. */
    private final Domain steps;

    /** The grid must not be {@linkplain #isTooLarge too large}. */
    MeshReader(MeshVariables variables) {
        Domain domain = variables.latitudes().cells().domain();
        int rows = domain.dimension() - 2;
        this.variables = variables;
        this.steps = Domain.ofExtents(Arrays.copyOf(domain.extents(), rows));
        this.outline = new MeshOutline(
                (int) domain.extent(rows),
                (int) domain.extent(rows + 1),
                variables.hasCorners(),
                variables.longitudes().name(),
                variables.latitudes().name());
    }

    static boolean isTooLarge(MeshVariables variables) {
        Domain domain = variables.latitudes().cells().domain();
        return (double) domain.extent(domain.dimension() - 2) * domain.extent(domain.dimension() - 1)
                > MeshOutline.MOST_CELLS;
    }

    Mesh mesh() {
        return new Mesh(outline, this);
    }

    /** Whether the grid is elsewhere in the end. One that moves and comes back is found out when it is read. */
    boolean moves() {
        return steps.cells() > 1 && differ(middleRow(0), middleRow(steps.cells() - 1));
    }

    boolean hasRowsInOnePlace() {
        List<Degrees> first = row(0, 0);
        List<Degrees> last = row(0, outline.rows() - 1);
        return !differ(first, last)
                && IntStream.range(0, outline.columns())
                        .anyMatch(n ->
                                !Double.isNaN(first.get(0).get(n) + last.get(0).get(n)));
    }

    private List<Degrees> middleRow(long step) {
        return row(step, outline.rows() / 2);
    }

    private List<Degrees> row(long step, int row) {
        return CENTRES.stream().map(part -> rows(part, step, new int[] {row})).toList();
    }

    private boolean differ(List<Degrees> start, List<Degrees> now) {
        return IntStream.range(0, 2 * outline.columns())
                .anyMatch(n ->
                        Math.abs(now.get(n % 2).get(n / 2) - start.get(n % 2).get(n / 2)) > ROUNDING);
    }

    /** Whether the places only repeat the coordinates of two axes. */
    boolean repeats(Numbers longitudes, Numbers latitudes) {
        int[] rows = IntStream.of(0, outline.rows() / 2, outline.rows() - 1)
                .distinct()
                .toArray();
        Degrees east = rows(MeshPart.LONGITUDES, 0, rows);
        Degrees north = rows(MeshPart.LATITUDES, 0, rows);
        int width = outline.columns();
        return IntStream.range(0, east.size())
                .noneMatch(n -> Math.abs(MeshPlaces.shortWay(east.get(n) - longitudes.get(n % width))) > ROUNDING
                        || Math.abs(north.get(n) - latitudes.get(rows[n / width])) > ROUNDING);
    }

    @Override
    public Optional<String> fingerprint() {
        return Optional.of(Mesh.hash(CENTRES.stream().flatMap(this::strips)));
    }

    /** All the rows, in strips of whole chunks. So the files of a series are compared side by side in little memory. */
    private Stream<Degrees> strips(MeshPart part) {
        long chunk = Math.min(
                outline.rows(), variables.holding(part).cells().grid().unit().extent(steps.dimension()));
        int height = (int) (chunk * Math.max(1, STRIP_CELLS / (chunk * outline.columns())));
        return IntStream.iterate(0, top -> top < outline.rows(), top -> top + height)
                .mapToObj(top -> rows(
                        part,
                        0,
                        IntStream.range(top, Math.min(outline.rows(), top + height))
                                .toArray()));
    }

    @Override
    public Degrees read(MeshPart part) {
        if (part == MeshPart.LATITUDES && steps.cells() > 2) {
            requireAtRest();
        }
        return rows(part, 0, IntStream.range(0, outline.rows()).toArray());
    }

    private void requireAtRest() {
        List<Degrees> start = middleRow(0);
        if (LongStream.range(1, steps.cells() - 1).anyMatch(step -> differ(start, middleRow(step)))) {
            throw ErrorCode.CONVERSION_FAILED
                    .error(
                            "%s change along %s, so the grid moves",
                            variables, variables.latitudes().dimensions().get(0))
                    .advise("An array has one grid. Cut the file where it moves, and regrid each part.");
        }
    }

    /** Some rows, in rising order. Each chunk that they meet is decoded once, and memory is taken only after the first. */
    private Degrees rows(MeshPart part, long step, int[] rows) {
        TiledArray cells = AxisReader.decoded(variables.holding(part));
        Domain map = cells.domain();
        long rest = step;
        int down = steps.dimension();
        for (int axis = down - 1; axis >= 0; rest /= steps.extent(axis--)) {
            map = map.with(axis, rest % steps.extent(axis), rest % steps.extent(axis));
        }
        Degrees all = null;
        for (TileRef chunk : cells.tiles(map.with(down, rows[0], rows[rows.length - 1]))) {
            StopSignal.check();
            int found = Arrays.binarySearch(rows, (int) chunk.box().lo(down));
            int first = found < 0 ? -found - 1 : found;
            if (first < rows.length && rows[first] <= chunk.box().hi(down)) {
                Domain box = chunk.box().intersection(map).orElseThrow();
                Channel numbers = Tiles.crop(chunk.load(), chunk.box(), box).channel(0);
                all = all == null ? missing(cells, part, rows.length) : all;
                for (int n = first; n < rows.length && rows[n] <= box.hi(down); n++) {
                    copyRow(numbers, box, rows[n], part, all, n);
                }
            }
        }
        return all == null ? missing(cells, part, rows.length) : all;
    }

    private Degrees missing(TiledArray cells, MeshPart part, int rows) {
        Atom type = cells.cellType() == Atom.FLOAT ? Atom.FLOAT : Atom.DOUBLE;
        return Degrees.missing(type, rows * outline.columns() * part.perCell());
    }

    private void copyRow(Channel numbers, Domain box, int row, MeshPart part, Degrees all, int target) {
        int down = steps.dimension();
        int width = (int) box.extent(down + 1);
        int depth = part.isOfCorners() ? (int) box.extent(down + 2) : 1;
        int from = (int) (row - box.lo(down)) * width * depth;
        int to = (target * outline.columns() + (int) box.lo(down + 1)) * part.perCell()
                + (part.isOfCorners() ? (int) box.lo(down + 2) : 0);
        double most = part.isOfLongitudes() ? 2 * Axis.TURN : 90 + ROUNDING;
        for (int column = 0; column < width; column++, to += part.perCell()) {
            for (int n = 0; n < depth; n++, from++) {
                double value = numbers.type().toDouble(numbers.get(from));
                if (numbers.has(from) && Math.abs(value) <= most) {
                    all.set(to + n, value);
                }
            }
        }
    }
}
