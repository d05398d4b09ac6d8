/**
 * A plan in, tiles out. A {@link io.tilefuse.engine.run.Run} infers which region of each stage is needed, reserves the
 * memory for that, and settles for each stage whether it is pipelined, kept, reused or sent to a cluster. Regions of the
 * result are then pulled through the stages.
 */
package io.tilefuse.engine.run;
