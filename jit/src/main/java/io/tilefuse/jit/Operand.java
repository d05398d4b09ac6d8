package io.tilefuse.jit;

/**
 * Where the cells of an input or an output lie.
 *
 * @param array a primitive array, as in a {@link io.tilefuse.model.tile.Channel}
 * @param offset the place of the loop nest's first cell
 * @param strides for each axis of the loop nest, how many places lie between neighbours; any sign, or 0
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and made once for each call.
public record Operand(Object array, int offset, int[] strides) {}
