package io.tilefuse.ingest.cube;

import io.tilefuse.model.space.Domain;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Where the cells of one variable of a file lie in a cube. Boxes <em>in the file</em> start at zero and have their axes
 * in the cube's order. They are boxes of the variable as it is read, and so after any conversion.
 *
 * @param firstChannel the first of the cube's channels that it fills
 * @param ownAxes for each axis of the cube, which of the variable's own it is; negative for one that only its file's
 *     name or a scalar gives
 * @param whole all of the variable, in the file
 * @param chunk one of its chunks, in the file
 * @param box the smallest box of the cube that holds the runs
 * @param stepAxis the axis of the cube along which the runs lie
 * @param runs its steps. Most files have one run, but another file's steps may lie between theirs
 */
public record VariableLayout(
        VariableReading reading,
        int firstChannel,
        int channels,
        List<Integer> ownAxes,
        Domain whole,
        Domain chunk,
        Domain box,
        int stepAxis,
        List<StepRun> runs)
        implements Serializable {
    /** Steps that follow each other both in the file, from {@code first}, and in the cube, from {@code index}. */
    public record StepRun(long first, long index, long count) implements Serializable {
        public boolean follows(StepRun other) {
            return first == other.first + other.count && index == other.index + other.count;
        }
    }

    /** The runs that have cells in a region of the cube which meets the box. */
    public List<StepRun> runsIn(Domain region) {
        return runs.stream()
                .filter(run -> run.index <= region.hi(stepAxis) && run.index + run.count > region.lo(stepAxis))
                .toList();
    }

    /** The cells of the cube that a run fills. */
    public Domain placeOf(StepRun run) {
        return box.with(stepAxis, run.index, run.index + run.count - 1);
    }

    /** Where a box of the file would lie in the cube, if all of it moved as the run does. */
    public Domain toCube(Domain inFile, StepRun run) {
        return moved(inFile, run, 1);
    }

    /** The reverse of {@link #toCube}. */
    public Domain toFile(Domain inCube, StepRun run) {
        return moved(inCube, run, -1);
    }

    private Domain moved(Domain cells, StepRun run, int direction) {
        long[] origin = cells.origin();
        Arrays.setAll(
                origin, axis -> origin[axis] + direction * (axis == stepAxis ? run.index - run.first : box.lo(axis)));
        return cells.movedTo(origin);
    }

    /** The runs that have cells in a box of the file. */
    List<StepRun> runsOf(Domain inFile) {
        return runs.stream()
                .filter(run -> run.first <= inFile.hi(stepAxis) && run.first + run.count > inFile.lo(stepAxis))
                .toList();
    }

    /** A box in the file with the variable's own axes, in their own order. */
    Domain inOwnOrder(Domain inFile) {
        List<Integer> order = new ArrayList<>();
        for (int axis = ownAxes.indexOf(0); axis >= 0; axis = ownAxes.indexOf(order.size())) {
            order.add(axis);
        }
        return inFile.select(order);
    }

    /** Whether it lacks some of the cube's cells at its own steps, as a scene of a mosaic does. */
    boolean isPartOf(Domain cube, List<Integer> joinedAxes) {
        return IntStream.range(0, cube.dimension())
                .anyMatch(axis -> !joinedAxes.contains(axis) && box.extent(axis) < cube.extent(axis));
    }
}
