/**
 * What every module needs: errors and the places that they point at, the signal to stop, and the marks of the API.
 *
 * <p>The vocabulary is in the packages below: {@code space} has domains, {@code type} cell types, {@code tile} the cells
 * themselves and {@code axes} what they mean. A query becomes a {@code tree} of {@code ops}, and then a {@code plan}.
 */
package io.tilefuse.model;
