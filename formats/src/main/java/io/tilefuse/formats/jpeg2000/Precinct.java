package io.tilefuse.formats.jpeg2000;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * An area of one level of one band. It has a packet in each layer.
 *
 * @param top of its corner in the tile at full size, by which some orders of packets go
 */
record Precinct(int band, int level, long top, long left, List<BlockGroup> groups) {
    /** The numbers of those in a level, as rows and columns. */
    static SampleBox lattice(SampleBox tile, BandCoding coding, int level) {
        return tile.halved(coding.levels() - level)
                .cells(coding.precinctExponent(level, 0), coding.precinctExponent(level, 1));
    }

    /** Those of a level, row by row. */
    static List<Precinct> of(SampleBox tile, BandCoding coding, int band, int level) {
        int halvings = coding.levels() - level;
        int down = coding.precinctExponent(level, 0);
        int across = coding.precinctExponent(level, 1);
        SampleBox whole = tile.halved(halvings);
        SampleBox lattice = lattice(tile, coding, level);
        List<Precinct> precincts = new ArrayList<>();
        for (long row = lattice.top(); row < lattice.bottom(); row++) {
            for (long column = lattice.left(); column < lattice.right(); column++) {
                SampleBox area = whole.within(row, column, down, across);
                List<BlockGroup> groups = level == 0
                        ? List.of(new BlockGroup(coding, level, 0, area))
                        : IntStream.rangeClosed(1, 3)
                                .mapToObj(each -> new BlockGroup(coding, level, each, area.half(each >> 1, each & 1)))
                                .toList();
                long top = Math.max(tile.top(), row << (down + halvings));
                long left = Math.max(tile.left(), column << (across + halvings));
                precincts.add(new Precinct(band, level, top, left, groups));
            }
        }
        return precincts;
    }
}
