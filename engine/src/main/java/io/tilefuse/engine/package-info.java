/**
 * The embedded database: statements in, results out. Start at {@link io.tilefuse.engine.Database}.
 *
 * <p>Its {@code Runner} has a request carried out in {@code statement}, within a transaction from {@code session}. Each of its plans is a
 * {@code run}, whose stages are cut up in {@code task} and computed on the threads of {@code schedule}, or on a {@code
 * cluster}. The other packages serve one of these.
 */
package io.tilefuse.engine;
