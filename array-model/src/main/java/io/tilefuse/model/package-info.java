/**
 * What the modules that work on cells share, such as the signal to stop.
 *
 * <p>The vocabulary is in the packages below: {@code space} has domains, {@code tile} boxes of cells, {@code array} whole
 * arrays and {@code axes} what they mean. A query becomes a {@code tree} of {@code ops}, and then a {@code plan}.
 */
package io.tilefuse.model;
