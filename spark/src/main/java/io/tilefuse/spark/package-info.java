/**
 * Tasks in, replies out: Spark as a {@link io.tilefuse.engine.wire.Cluster}. What a task holds, and how replies become a
 * result, is the engine's business.
 */
package io.tilefuse.spark;
