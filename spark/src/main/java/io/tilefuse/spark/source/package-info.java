/**
 * A query in, a DataFrame out. The driver binds the query, narrows it to what the filters on coordinates allow, and
 * makes a partition of each {@link io.tilefuse.engine.cluster.ResultPartition}. An executor computes it and gives a row for each cell.
 */
package io.tilefuse.spark.source;
