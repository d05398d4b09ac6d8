package io.tilefuse.ingest.join;

import io.tilefuse.formats.files.FileLocation;
import io.tilefuse.ingest.cube.PlacedFile;
import io.tilefuse.ingest.cube.VariableLayout;
import io.tilefuse.ingest.cube.VariableLayout.StepRun;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where a source lies in the cube. A <em>step</em> is one slice of it along its time axis, or all of it if it has none.
 *
 * @param ownAxes for each axis of the cube, which of the variable's own it is; negative for an outer axis
 * @param box the cells of the cube that the first step fills
 * @param stepAxis the axis of the cube that the steps lie along, or -1
 * @param stepIndices the index along it of each step
 */
public record VariablePlacement(
        SourceVariable source,
        int firstChannel,
        List<Integer> ownAxes,
        Domain box,
        int stepAxis,
        List<Long> stepIndices) {
    /** One step of a source. */
    public record Step(VariablePlacement placement, int number) {
        /** The cells of the cube that it fills. */
        public Domain box() {
            long index = placement.stepIndices.get(number);
            return placement.stepAxis < 0 ? placement.box : placement.box.with(placement.stepAxis, index, index);
        }

        public SourceFile file() {
            return placement.source.file();
        }
    }

    public Stream<Step> steps() {
        return IntStream.range(0, stepIndices.size()).mapToObj(n -> new Step(this, n));
    }

    public int channels() {
        return source.cellType().channels().size();
    }

    /** A box of the file with its axes in the cube's order. It lies at zero on the outer axes. */
    private Domain inCubeOrder(Domain ofFile) {
        return Domain.of(ownAxes.stream()
                .map(own -> own < 0 ? new Interval(0, 0) : ofFile.interval(own))
                .toList());
    }

    /** The files that have these steps, each at the place given. The steps of one variable must come in order. */
    public static Map<VariablePlacement, PlacedFile> placed(List<Step> steps, Function<Step, Domain> place) {
        Map<VariablePlacement, PlacedFile> files = new LinkedHashMap<>();
        steps.stream()
                .collect(Collectors.groupingBy(Step::placement, LinkedHashMap::new, Collectors.toList()))
                .forEach((placement, own) -> files.put(placement, placement.withOnly(own, place)));
        return files;
    }

    private PlacedFile withOnly(List<Step> steps, Function<Step, Domain> place) {
        int axis = Math.max(0, stepAxis);
        List<StepRun> runs = new ArrayList<>();
        Domain hull = place.apply(steps.get(0));
        for (Step step : steps) {
            Domain there = place.apply(step);
            StepRun run = new StepRun(step.number, there.lo(axis), there.extent(axis));
            if (!runs.isEmpty() && run.follows(runs.get(runs.size() - 1))) {
                StepRun last = runs.remove(runs.size() - 1);
                run = new StepRun(last.first(), last.index(), last.count() + run.count());
            }
            runs.add(run);
            hull = hull.hull(there);
        }
        Domain whole = inCubeOrder(source.domain());
        FileLocation file = source.file().location();
        return new PlacedFile(
                file,
                file.stamp(),
                new VariableLayout(
                        source.reading(),
                        firstChannel,
                        channels(),
                        ownAxes,
                        whole,
                        inCubeOrder(source.chunks().unit()).intersection(whole).orElseThrow(),
                        hull,
                        axis,
                        List.copyOf(runs)));
    }

    // Comparing the lists would cost more than all that a placement is used for.
    @Override
    public boolean equals(Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return System.identityHashCode(this);
    }
}
