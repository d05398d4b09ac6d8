package io.tilefuse.model.array;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TileSpillTest {
    @Test
    void allSpillsShareHalfOfTheDisk() {
        Tile tile = Tile.allocate(List.of(Atom.DOUBLE), Domain.ofExtents(1000));
        long free = 1 << 20;
        long room = TileSpill.room(free);
        TileSpill first = new TileSpill();
        try (first;
                TileSpill second = new TileSpill()) {
            first.write(tile);
            second.write(tile);
            long written = 2 * (tile.bytes() + 1);
            assertThat(TileSpill.room(free - written)).isEqualTo(room - written);
        }
        first.close();
        assertThat(TileSpill.room(free)).isEqualTo(room);
    }

    @Test
    void anyPartOfATileComesBackWithItsHoles() {
        Random random = new Random(18);
        Domain box = Domain.of(new long[] {-3, 5, 0}, new long[] {16, 54, 98});
        int cells = (int) box.cells();
        byte[] present = new byte[cells];
        IntStream.range(0, cells).forEach(n -> present[n] = (byte) random.nextInt(2));
        Tile tile = new Tile(
                box,
                List.of(
                        new Channel(Atom.LONG, random.ints(cells).toArray(), present),
                        new Channel(Atom.DOUBLE, random.doubles(cells).toArray(), null)));

        try (TileSpill spill = new TileSpill()) {
            TileSpill.SpillAddress address = spill.write(tile, new byte[] {7, 8, 9});

            assertThat(spill.label(address, 3).array()).containsExactly(7, 8, 9);
            for (Domain part : List.of(box, box.with(0, 2, 2).with(1, 7, 9), box.with(2, 4, 4), box.with(0, 1, 16))) {
                Tile read = spill.read(address, tile.types(), box, part);
                Tile expected = Tiles.crop(tile, box, part);
                assertThat(read.channel(0).values())
                        .isEqualTo(expected.channel(0).values());
                assertThat(read.channel(0).present())
                        .isEqualTo(expected.channel(0).present());
                assertThat(read.channel(1).values())
                        .isEqualTo(expected.channel(1).values());
            }
        }
    }
}
