/**
 * A region of one stage in, its cells out. Each kind of stage has a {@link io.tilefuse.engine.task.TaskRunner}, which cuts
 * the region into tasks along the tiles that it reads. None owns a thread, so the same code serves on an executor.
 *
 * <p>A fragment's task is a {@code FragmentSweep}, from a box of cells to calls of a kernel. A gather's has a {@code GatherRouter} turn
 * its {@code GatherPlaces} into {@code GatherMoves} for each tile. A ranking's is a {@code LaneWalk} through each tile of its values.
 */
package io.tilefuse.engine.task;
