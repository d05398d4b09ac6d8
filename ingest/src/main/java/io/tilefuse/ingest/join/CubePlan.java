package io.tilefuse.ingest.join;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.CellType;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.space.Relocation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The array that an import makes: the stored one, if any, joined with all the files. */
public final class CubePlan {
    /** Each combination of joined coordinates takes a few bits, for each channel. */
    private static final long MOST_SLICES = 1L << 30;

    private final SharedGrid grid;
    private final CubeFields fields;
    private final SortedMap<Integer, JoinedAxis> joined = new TreeMap<>();
    private final Domain domain;
    private final List<VariablePlacement> placements = new ArrayList<>();
    private final Optional<Crs> crs;
    private final SeriesScalars scalars;
    private final List<Axis> axes;
    private final SharedMap map;
    private final Relocation relocation;

    /** @param chosen the variables that the user named */
    CubePlan(Optional<ExistingArray> stored, TargetGrid.Regridded files, List<String> chosen) {
        List<SourceVariable> sources = files.sources();
        grid = stored.map(array -> new SharedGrid(array.collection(), array.metadata(), array.domain()))
                .orElseGet(() -> SharedGrid.of(files.model()));
        // Fields come before grids: in a folder of many variables, to choose one is the first thing to do.
        fields = stored.map(array -> new CubeFields(
                        array.collection(), array.cellType(), grid.metadata().bands()))
                .orElseGet(() -> new CubeFields(inFieldOrder(sources, chosen)));
        boolean anyVariable = !chosen.isEmpty()
                || sources.get(0).outerAxes().stream()
                        .anyMatch(axis -> axis.times().isEmpty());
        List<Integer> firstChannels = sources.stream()
                .map(source -> fields.admit(source, anyVariable))
                .toList();

        scalars = new SeriesScalars(fields.bands(), stored.map(ExistingArray::collection));
        for (int n = 0; n < sources.size(); n++) {
            scalars.admit(sources.get(n), bandAt(firstChannels.get(n)));
        }

        List<List<Integer>> orders =
                sources.stream().map(source -> grid.pair(SharedGrid.of(source))).toList();
        Set<Integer> along = new TreeSet<>();
        SharedGrid.timeAxis(grid.metadata().axes()).ifPresent(along::add);
        IntStream.range(0, sources.get(0).outerAxes().size())
                .forEach(outer -> along.add(orders.get(0).indexOf(outer)));
        crs = Stream.concat(Stream.of(grid.metadata()), sources.stream().map(SourceVariable::metadata))
                .flatMap(metadata -> metadata.crs().stream())
                .findFirst();
        SharedGrid reference = new SharedGrid(
                grid.owner(), metadata(grid.metadata().axes(), grid.metadata().bands()), grid.domain());
        map = new SharedMap(reference, sources, orders, along);

        for (int axis : along) {
            Map<String, Coordinates> lists = new LinkedHashMap<>();
            stored.ifPresent(array -> lists.put(
                    "the collection " + array.collection(),
                    coordinates(grid.metadata().axes(), axis)));
            for (int n = 0; n < sources.size(); n++) {
                // Several STAC items may name one file.
                String owner = sources.get(n).toString();
                lists.put(
                        lists.containsKey(owner) ? owner + " (" + n + ")" : owner,
                        coordinates(sources.get(n).axes(), orders.get(n).get(axis)));
            }
            joined.put(axis, new JoinedAxis(grid.metadata().axes().get(axis).name(), lists, stored.isPresent()));
        }
        axes = IntStream.range(0, grid.domain().dimension())
                .mapToObj(axis -> axisOf(
                        axis,
                        IntStream.range(0, sources.size())
                                .mapToObj(n -> map.sources()
                                        .get(n)
                                        .axes()
                                        .get(orders.get(n).get(axis)))))
                .toList();
        long[] extents = grid.domain().extents();
        Arrays.setAll(
                extents,
                axis -> axes.get(axis).coordinates().map(Coordinates::size).orElse(extents[axis]));
        domain = Domain.ofExtents(extents).movedTo(grid.domain().origin());
        relocation = relocate();

        for (int n = 0; n < sources.size(); n++) {
            placements.add(place(n, firstChannels.get(n), orders.get(n)));
        }
        if (domain.select(joinedAxes()).cells()
                > MOST_SLICES / cellType().channels().size()) {
            throw ErrorCode.LIMIT_EXCEEDED.error("the joined axes and the fields make more than 2^30 combinations");
        }
    }

    /** Variables come as they were named, and the bands of a pattern by name. */
    private static List<SourceVariable> inFieldOrder(List<SourceVariable> sources, List<String> chosen) {
        return sources.stream()
                .sorted(Comparator.<SourceVariable>comparingInt(source -> source.file()
                                .asset()
                                .map(asset -> chosen.indexOf(asset.key()))
                                .orElseGet(() -> Math.max(
                                        chosen.indexOf(source.variable()), chosen.indexOf("/" + source.variable()))))
                        .thenComparing(SourceVariable::field, JoinedAxis.NATURALLY))
                .toList();
    }

    private int bandAt(int channel) {
        int band = 0;
        for (int before = 0; before < channel; band++) {
            before += cellType().bands().get(band).channels().size();
        }
        return band;
    }

    /** An axis that has not grown has the cell bounds of the first that states any. */
    private Axis axisOf(int n, Stream<Axis> inSources) {
        Axis own = grid.metadata().axes().get(n);
        JoinedAxis union = joined.get(n);
        long extent = grid.domain().extent(n);
        Optional<? extends Coordinates> grown = union != null ? Optional.of(union.coordinates()) : map.grown(n, extent);
        return grown.isPresent()
                ? own.with(grown.get())
                : Stream.concat(Stream.of(own), inSources)
                        .flatMap(axis -> axis.coordinates().stream())
                        .filter(all -> all.bounds().isPresent() && all.size() == extent)
                        .findFirst()
                        .map(own::with)
                        .orElse(own);
    }

    private static Coordinates coordinates(List<Axis> axes, int n) {
        return axes.get(n).coordinates().orElseThrow();
    }

    private VariablePlacement place(int file, int firstChannel, List<Integer> order) {
        SourceVariable source = map.sources().get(file);
        long[] corner = domain.origin();
        Arrays.setAll(corner, axis -> corner[axis] + map.offsetOf(file, axis));
        Domain box = Domain.ofExtents(source.extents()).select(order).movedTo(corner);
        int stepAxis = -1;
        List<Long> steps = List.of(0L);
        for (int axis : joined.keySet()) {
            Coordinates own = coordinates(source.axes(), order.get(axis));
            List<Long> indices = LongStream.range(0, own.size())
                    .mapToObj(n -> indexOf(axis, own, n))
                    .toList();
            box = box.with(axis, indices.get(0), indices.get(0));
            if (indices.size() > 1) {
                if (stepAxis >= 0) {
                    throw ErrorCode.BAD_IMPORT.error(
                            "%s has axes of its own that other files get from their names", source);
                }
                stepAxis = axis;
                steps = indices;
            }
        }
        List<Integer> ownAxes =
                order.stream().map(axis -> axis - source.outerAxes().size()).toList();
        return new VariablePlacement(source, firstChannel, ownAxes, box, stepAxis, steps);
    }

    private long indexOf(int axis, Coordinates list, long n) {
        return domain.lo(axis) + Objects.requireNonNull(joined.get(axis)).offsetOf(list, n);
    }

    public Domain domain() {
        return domain;
    }

    public CellType cellType() {
        return fields.type();
    }

    public Metadata metadata() {
        return metadata(axes, scalars.bands());
    }

    /** What the user should know of its axes. */
    public List<String> notes() {
        return Stream.concat(
                        joined.values().stream().flatMap(axis -> axis.note().stream()),
                        axes.stream().flatMap(AxisNotes::of))
                .toList();
    }

    private Metadata metadata(List<Axis> axes, List<Band> bands) {
        return new Metadata(
                axes, bands, crs, grid.metadata().rotation(), grid.metadata().attributes(), true);
    }

    public List<Integer> joinedAxes() {
        return List.copyOf(joined.keySet());
    }

    public List<VariablePlacement> placements() {
        return placements;
    }

    /** Those of all files. */
    public List<VariablePlacement.Step> steps() {
        return placements.stream().flatMap(VariablePlacement::steps).toList();
    }

    /** Where the cells of the stored array go. */
    public Relocation relocation() {
        return relocation;
    }

    /** Whether the map has more cells than that of the stored array. */
    public boolean growsMap() {
        return IntStream.range(0, domain.dimension())
                .anyMatch(axis -> !joined.containsKey(axis)
                        && domain.extent(axis) > grid.domain().extent(axis));
    }

    /** Where a step would lie in the stored array, if that has any of its place. It may reach beyond the map there. */
    public Optional<Domain> formerPlace(Domain step) {
        Domain inside = step;
        for (int axis = 0; axis < step.dimension(); axis++) {
            if (!joined.containsKey(axis)) {
                Interval old = relocation.runs().get(axis).get(0).to();
                if (!old.intersects(step.interval(axis))) {
                    return Optional.empty();
                }
                inside = inside.with(axis, old.lo(), old.hi());
            }
        }
        return relocation.sourceOf(inside).map(old -> {
            long[] corner = old.origin();
            Arrays.setAll(corner, axis -> joined.containsKey(axis) ? corner[axis] : step.lo(axis) - map.before(axis));
            return step.movedTo(corner);
        });
    }

    private Relocation relocate() {
        Domain old = grid.domain();
        return new Relocation(
                domain,
                IntStream.range(0, old.dimension())
                        .mapToObj(axis -> joined.containsKey(axis)
                                ? Relocation.runsOf(
                                        old.interval(axis),
                                        index -> indexOf(
                                                axis,
                                                coordinates(grid.metadata().axes(), axis),
                                                index - old.lo(axis)))
                                : List.of(new Relocation.Run(old.interval(axis), map.before(axis))))
                        .toList());
    }

    /** Such as {@code " at time 2004-02-03, model MRI"}, or nothing if no axis is joined. */
    public String spell(Domain step) {
        return joined.entrySet().stream()
                .map(axis -> grid.metadata().axes().get(axis.getKey()).name() + " "
                        + axis.getValue().coordinates().spell(step.lo(axis.getKey()) - domain.lo(axis.getKey())))
                .collect(Collectors.joining(", ", joined.isEmpty() ? "" : " at ", ""));
    }
}
