package io.tilefuse.formats.jpeg2000;

import static io.tilefuse.formats.jpeg2000.BlockContexts.EAST;
import static io.tilefuse.formats.jpeg2000.BlockContexts.NEIGHBOURS;
import static io.tilefuse.formats.jpeg2000.BlockContexts.NORTH;
import static io.tilefuse.formats.jpeg2000.BlockContexts.NORTH_EAST;
import static io.tilefuse.formats.jpeg2000.BlockContexts.NORTH_WEST;
import static io.tilefuse.formats.jpeg2000.BlockContexts.SIGN_SHIFT;
import static io.tilefuse.formats.jpeg2000.BlockContexts.SOUTH;
import static io.tilefuse.formats.jpeg2000.BlockContexts.SOUTH_EAST;
import static io.tilefuse.formats.jpeg2000.BlockContexts.SOUTH_WEST;
import static io.tilefuse.formats.jpeg2000.BlockContexts.WEST;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Decodes code blocks, one after another. Each bit plane takes three passes: the samples beside significant ones, the
 * next bit of those that were significant before, and all the rest. A pass goes through stripes of four rows, column by
 * column. A value has one bit below its last decoded one, which puts it in the middle of what it may be.
 */
final class BlockDecoder {
    // A sample's own flags, above those for its neighbours.
    private static final int SIGNIFICANT = 1 << 12;
    private static final int REFINED = 1 << 13;
    private static final int VISITED = 1 << 14;

    private static final int STRIPE = 4;
    private static final int SEGMENT_SYMBOL = 0b1010;

    /** For the largest block, of 1,024 by 4 samples, with a margin of one all around. */
    private static final int MOST_SAMPLES = 1026 * 6;

    private final MqDecoder coder = new MqDecoder();
    private final int[] flags = new int[MOST_SAMPLES];
    private final int[] values = new int[MOST_SAMPLES];
    private byte[] zeroContexts = {};
    private @Nullable StuffedBits bypass;
    private int width;
    private int height;
    private int pitch;
    private boolean causal;

    /** Twice the values of the last block. Its row {@code n} starts at {@link #rowStart}. */
    int[] values() {
        return values;
    }

    int rowStart(int row) {
        return (row + 1) * pitch + 1;
    }

    void decode(CodeBlock block, int orientation) {
        width = block.box.width();
        height = block.box.height();
        pitch = width + 2;
        causal = (block.ways & BandCoding.CAUSAL) != 0;
        zeroContexts = BlockContexts.ofZeros(orientation);
        Arrays.fill(flags, 0, pitch * (height + 2), 0);
        Arrays.fill(values, 0, pitch * (height + 2), 0);
        for (int pass = 0, segment = 0; pass < block.passes(); pass++) {
            if (block.startsSegment(pass)) {
                int from = block.segmentStart(segment++);
                int to = block.segmentStart(segment);
                bypass = block.isBypassed(pass) ? new StuffedBits(block.bytes(), from, to, true) : null;
                coder.start(block.bytes(), from, to);
            }
            if (pass == 0 || (block.ways & BandCoding.RESET) != 0) {
                coder.resetContexts();
            }
            runPass(CodeBlock.kindOf(pass), 1 << (block.planes - 1 - (pass + 2) / 3));
            if (CodeBlock.kindOf(pass) == CodeBlock.CLEANUP
                    && (block.ways & BandCoding.SEGMENT_SYMBOLS) != 0
                    && uniform(4) != SEGMENT_SYMBOL) {
                throw Jpeg2000Errors.damaged("a block fails its check");
            }
        }
    }

    /** @param half what half a unit of this bit plane is among the values */
    private void runPass(int kind, int half) {
        for (int row = 0; row < height; row += STRIPE) {
            int rows = Math.min(STRIPE, height - row);
            switch (kind) {
                case CodeBlock.SIGNIFICANCE -> spread(rowStart(row), rows, half);
                case CodeBlock.REFINEMENT -> refine(rowStart(row), rows, half);
                default -> cleanUp(rowStart(row), rows, half);
            }
        }
    }

    private void spread(int stripe, int rows, int half) {
        for (int top = stripe; top < stripe + width; top++) {
            for (int row = 0, at = top; row < rows; row++, at += pitch) {
                int own = flags[at];
                if ((own & SIGNIFICANT) == 0 && (own & NEIGHBOURS) != 0) {
                    flags[at] = own | VISITED;
                    if (bit(zeroContexts[own & NEIGHBOURS]) == 1) {
                        becomeSignificant(at, row, half);
                    }
                }
            }
        }
    }

    private void refine(int stripe, int rows, int half) {
        for (int top = stripe; top < stripe + width; top++) {
            for (int row = 0, at = top; row < rows; row++, at += pitch) {
                int own = flags[at];
                if ((own & (SIGNIFICANT | VISITED)) == SIGNIFICANT) {
                    int bit = bit(BlockContexts.REFINING + ((own & REFINED) != 0 ? 2 : Math.min(1, own & NEIGHBOURS)));
                    values[at] += (2 * bit - 1) * half * ((values[at] >> 31) | 1);
                    flags[at] = own | REFINED;
                }
            }
        }
    }

    /** One bit can say that a whole column stays 0, if nothing is significant around it. */
    private void cleanUp(int stripe, int rows, int half) {
        for (int top = stripe; top < stripe + width; top++) {
            int row = 0;
            if (rows == STRIPE
                    && (flags[top] | flags[top + pitch] | flags[top + 2 * pitch] | flags[top + 3 * pitch]) == 0) {
                if (coder.decode(MqDecoder.RUN) == 0) {
                    continue;
                }
                row = uniform(2);
                becomeSignificant(top + row * pitch, row++, half);
            }
            for (int at = top + row * pitch; row < rows; row++, at += pitch) {
                int own = flags[at];
                flags[at] = own & ~VISITED;
                if ((own & (SIGNIFICANT | VISITED)) == 0 && coder.decode(zeroContexts[own & NEIGHBOURS]) == 1) {
                    becomeSignificant(at, row, half);
                }
            }
        }
    }

    /** Reads the sample's sign, and tells its neighbours. In a causal block, a stripe learns nothing of the next. */
    private void becomeSignificant(int at, int row, int half) {
        int context = BlockContexts.ofSign(flags[at]);
        int negative = bypass == null ? coder.decode(context >> 1) ^ (context & 1) : bypass.bit();
        int signed = 1 | (negative << SIGN_SHIFT);
        values[at] = 3 * half * (1 - 2 * negative);
        if (row > 0 || !causal) {
            flags[at - pitch - 1] |= SOUTH_EAST;
            flags[at - pitch] |= SOUTH * signed;
            flags[at - pitch + 1] |= SOUTH_WEST;
        }
        flags[at - 1] |= EAST * signed;
        flags[at] |= SIGNIFICANT;
        flags[at + 1] |= WEST * signed;
        flags[at + pitch - 1] |= NORTH_EAST;
        flags[at + pitch] |= NORTH * signed;
        flags[at + pitch + 1] |= NORTH_WEST;
    }

    private int bit(int context) {
        return bypass == null ? coder.decode(context) : bypass.bit();
    }

    private int uniform(int count) {
        int number = 0;
        for (int n = 0; n < count; n++) {
            number = (number << 1) | coder.decode(MqDecoder.UNIFORM);
        }
        return number;
    }
}
