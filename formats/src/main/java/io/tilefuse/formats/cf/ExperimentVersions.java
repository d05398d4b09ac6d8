package io.tilefuse.formats.cf;

import io.tilefuse.api.type.CellType;
import io.tilefuse.formats.contract.Dataset;
import io.tilefuse.model.LazyLists;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.array.Tiles;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * ERA5 without its axis {@code expver}. A download that reaches into the last months has final values under version 1 and
 * preliminary ones under version 5, and each cell is missing in the other. Where both have it, the final one counts.
 */
final class ExperimentVersions implements TiledArray {
    static final String NAME = "expver";

    private final TiledArray all;
    private final int axis;
    private final List<Integer> others;
    private final List<Long> finalFirst;

    private ExperimentVersions(TiledArray all, int axis, Coordinates versions) {
        this.all = all;
        this.axis = axis;
        this.others = IntStream.range(0, all.domain().dimension())
                .filter(n -> n != axis)
                .boxed()
                .toList();
        this.finalFirst = LongStream.range(0, versions.size())
                .boxed()
                .sorted(Comparator.comparing(n -> !versions.spell(n).endsWith("1")))
                .toList();
    }

    /** The number of the axis, if these are the axes of such a download. */
    static OptionalInt axisAmong(List<Axis> axes) {
        return IntStream.range(0, axes.size() > 1 ? axes.size() : 0)
                .filter(n -> axes.get(n).name().equals(NAME)
                        && axes.get(n)
                                .coordinates()
                                .filter(versions -> LongStream.range(0, versions.size())
                                        .allMatch(k -> versions.spell(k).matches("0*[15]")))
                                .isPresent())
                .findFirst();
    }

    /** The variable without that axis, if it has it. Its missing cells are holes already. */
    static Dataset merged(Dataset dataset) {
        List<Axis> axes = dataset.metadata().axes();
        OptionalInt axis = axisAmong(axes);
        if (axis.isEmpty()) {
            return dataset;
        }
        ExperimentVersions cells = new ExperimentVersions(
                dataset.cells(),
                axis.getAsInt(),
                axes.get(axis.getAsInt()).coordinates().orElseThrow());
        return new Dataset(cells, dataset.metadata().permuted(cells.others), dataset.unpacked());
    }

    @Override
    public CellType cellType() {
        return all.cellType();
    }

    @Override
    public Domain domain() {
        return all.domain().select(others);
    }

    @Override
    public boolean hasHoles() {
        return all.hasHoles();
    }

    @Override
    public Grid grid() {
        return new Grid(all.grid().unit().select(others));
    }

    @Override
    public List<TileRef> tiles(Domain region) {
        return LazyLists.mapped(grid().cut(region), box -> TileRef.of(box, () -> load(box)));
    }

    private Tile load(Domain box) {
        List<Interval> intervals = new ArrayList<>(box.intervals());
        intervals.add(axis, all.domain().interval(axis));
        Domain whole = Domain.of(intervals);
        Tile versions = Tiles.gather(all, whole);
        return new Tile(
                box,
                finalFirst.stream()
                        .map(n -> Tiles.crop(versions, whole, whole.with(axis, n, n))
                                .channels())
                        .reduce((first, next) -> IntStream.range(0, first.size())
                                .mapToObj(n -> coalesce(first.get(n), next.get(n)))
                                .toList())
                        .orElseThrow());
    }

    private static Channel coalesce(Channel first, Channel next) {
        Channel values = Channel.allocate(first.type(), first.length());
        byte[] present = new byte[first.length()];
        for (int cell = 0; cell < present.length; cell++) {
            Channel source = first.has(cell) ? first : next;
            values.set(cell, source.get(cell));
            present[cell] = (byte) (source.has(cell) ? 1 : 0);
        }
        return new Channel(values.type(), values.values(), present);
    }
}
