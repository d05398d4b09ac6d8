/**
 * The embedded database: statements in, results out. Start at {@link io.tilefuse.engine.Database}. The public types
 * here and in {@code io.tilefuse.api} are the API. The others take a statement through parsing, planning and running, and store what it writes.
 */
package io.tilefuse.engine;
