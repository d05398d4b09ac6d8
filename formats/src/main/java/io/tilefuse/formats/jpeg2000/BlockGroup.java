package io.tilefuse.formats.jpeg2000;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The code blocks that a precinct has in one subband. A block exists from the first packet that has some of it. */
final class BlockGroup {
    /** Which rows and columns of its level the subband has: 1 for the odd columns, and 2 more for the odd rows. */
    final int orientation;

    final int subband;

    private final BandCoding coding;
    private final SampleBox box;
    private final SampleBox lattice;
    private final @Nullable CodeBlock[] blocks;
    private final TagTree firstLayers;
    private final TagTree emptyPlanes;

    BlockGroup(BandCoding coding, int level, int orientation, SampleBox box) {
        this.coding = coding;
        this.orientation = orientation;
        this.subband = level == 0 ? 0 : 3 * (level - 1) + orientation;
        this.box = box;
        lattice = box.cells(coding.blockExponent(0), coding.blockExponent(1));
        blocks = new CodeBlock[(int) lattice.count()];
        firstLayers = new TagTree(lattice.height(), lattice.width());
        emptyPlanes = new TagTree(lattice.height(), lattice.width());
    }

    /** Reads its part of the header of a layer's packet, and lists the blocks that have bytes in the body. */
    void readHeader(StuffedBits header, int layer, List<CodeBlock> included) {
        for (int n = 0; n < blocks.length; n++) {
            CodeBlock block = blocks[n];
            if (block == null ? firstLayers.read(header, n, layer + 1) > layer : header.bit() == 0) {
                continue;
            }
            if (block == null) {
                int planes = coding.planes(subband);
                SampleBox own = box.within(
                        lattice.top() + n / lattice.width(),
                        lattice.left() + n % lattice.width(),
                        coding.blockExponent(0),
                        coding.blockExponent(1));
                block = new CodeBlock(own, planes - emptyPlanes.read(header, n, planes), coding.ways());
                blocks[n] = block;
            }
            block.readLengths(header);
            included.add(block);
        }
    }

    List<CodeBlock> blocks() {
        return Stream.of(blocks).filter(Objects::nonNull).toList();
    }
}
