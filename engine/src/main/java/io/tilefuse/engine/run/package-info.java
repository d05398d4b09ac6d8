/**
 * A plan in, tiles out. {@link io.tilefuse.engine.run.Run} pulls regions through the stages: it infers which region of
 * each is needed, cuts that into tasks along the stored tiles, and hands the tasks to the {@link
 * io.tilefuse.engine.run.Workers}, which are the only threads here. A {@link io.tilefuse.engine.run.Sweep} is one
 * task's way from a box of cells to calls of a kernel.
 */
package io.tilefuse.engine.run;
