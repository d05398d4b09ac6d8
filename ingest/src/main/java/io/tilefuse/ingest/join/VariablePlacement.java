package io.tilefuse.ingest.join;

import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import java.util.List;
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
    public Domain inCubeOrder(Domain ofFile) {
        return Domain.of(ownAxes.stream()
                .map(own -> own < 0 ? new Interval(0, 0) : ofFile.interval(own))
                .toList());
    }

    /** The reverse of {@link #inCubeOrder}. */
    public Domain inFileOrder(Domain ofCube) {
        return ofCube.select(IntStream.range(0, source.domain().dimension())
                .mapToObj(ownAxes::indexOf)
                .toList());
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
