package io.tilefuse.formats.jpeg2000;

import io.tilefuse.model.StopSignal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Deals the packets of a tile out to its code blocks. Nothing says whose a packet is but its place in their order. */
final class TilePackets {
    private static final int START_OF_PACKET = 0xff91;
    private static final int END_OF_HEADER = 0xff92;

    private static final Comparator<Precinct> LEVEL = Comparator.comparingInt(Precinct::level);
    private static final Comparator<Precinct> BAND = Comparator.comparingInt(Precinct::band);
    private static final Comparator<Precinct> PLACE =
            Comparator.comparingLong(Precinct::top).thenComparingLong(Precinct::left);

    /** By their codes. The first runs through the layers outermost, the second within each level, and the others innermost. */
    private static final List<Comparator<Precinct>> ORDERS = List.of(
            LEVEL.thenComparing(BAND),
            LEVEL.thenComparing(BAND),
            LEVEL.thenComparing(PLACE).thenComparing(BAND),
            PLACE.thenComparing(BAND).thenComparing(LEVEL),
            BAND.thenComparing(PLACE).thenComparing(LEVEL));

    private final byte[] packets;
    private int position;

    private TilePackets(byte[] packets) {
        this.packets = packets;
    }

    /** The precincts of all bands, with their blocks filled. */
    static List<Precinct> read(byte[] packets, SampleBox tile, Marker general, List<BandCoding> codings) {
        int order = general.at(1);
        int layers = (int) general.unsigned(2, 2);
        if (order >= ORDERS.size() || layers == 0) {
            throw Jpeg2000Errors.damaged("the order of its packets is impossible");
        }
        List<Precinct> precincts = new ArrayList<>();
        for (int band = 0; band < codings.size(); band++) {
            for (int level = 0; level <= codings.get(band).levels(); level++) {
                // Each packet takes a byte, so no header can ask for more memory than its file is worth.
                if (precincts.size()
                                + Precinct.lattice(tile, codings.get(band), level)
                                        .count()
                        > packets.length / layers) {
                    throw Jpeg2000Errors.damaged("a tile is too short for its layers and precincts");
                }
                precincts.addAll(Precinct.of(tile, codings.get(band), band, level));
            }
        }
        precincts.sort(ORDERS.get(order));

        TilePackets reader = new TilePackets(packets);
        for (int first = 0, end = 1; first < precincts.size(); first = end++) {
            int level = precincts.get(first).level();
            while (end < precincts.size()
                    && (order == 0 || (order == 1 && precincts.get(end).level() == level))) {
                end++;
            }
            for (int layer = 0; layer < layers; layer++) {
                for (Precinct precinct : precincts.subList(first, end)) {
                    reader.readPacket(precinct, layer);
                }
            }
        }
        reader.requireEnd();
        return precincts;
    }

    /**
     * A packet too many shifts all later ones into the wrong places, and only what is left over shows it. OpenJPEG writes
     * such packets for the empty levels of a narrow tile that it splits into parts. Zeros are padding.
     */
    private void requireEnd() {
        for (int at = position; at < packets.length; at++) {
            if (packets[at] != 0) {
                throw Jpeg2000Errors.damaged("a tile has more packets than its levels and layers need");
            }
        }
    }

    private void readPacket(Precinct precinct, int layer) {
        StopSignal.check();
        skip(START_OF_PACKET, 6);
        StuffedBits header = new StuffedBits(packets, position, packets.length, false);
        List<CodeBlock> included = new ArrayList<>();
        if (header.bit() == 1) {
            precinct.groups().forEach(group -> group.readHeader(header, layer, included));
        }
        position = header.finish();
        skip(END_OF_HEADER, 2);
        for (CodeBlock block : included) {
            position = block.readBytes(packets, position);
        }
    }

    /** Coded data never looks like a marker. */
    private void skip(int marker, int length) {
        if (position + length <= packets.length && ByteBuffer.wrap(packets).getChar(position) == marker) {
            position += length;
        }
    }
}
