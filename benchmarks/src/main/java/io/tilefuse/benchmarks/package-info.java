/**
 * One class for each benchmark: a scratch folder comes in, and a table of measured figures goes out. A wrong answer
 * stops the benchmark, so no figure comes from a query that skipped its work. {@code benchmarks/run} starts each in a
 * JVM of its own.
 */
package io.tilefuse.benchmarks;
