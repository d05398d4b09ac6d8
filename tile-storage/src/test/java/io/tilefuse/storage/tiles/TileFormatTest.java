package io.tilefuse.storage.tiles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.ChannelPool;
import io.tilefuse.model.tile.Layout;
import io.tilefuse.model.tile.Tile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.IntToLongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TileFormatTest {
    private static final long ID = 42;

    private final Random random = new Random(6);

    private Channel channel(Atom type, int cells, IntToLongFunction bits) {
        Channel channel = Channel.allocate(type, cells);
        for (int cell = 0; cell < cells; cell++) {
            channel.set(cell, type == Atom.BOOL ? bits.applyAsLong(cell) & 1 : bits.applyAsLong(cell));
        }
        return channel;
    }

    private static byte[] write(Tile tile, Layout.Compression compression) throws IOException {
        return TileFormat.write(ID, tile, compression).stream().readAllBytes();
    }

    private static Tile read(byte[] bytes, Tile like) throws IOException {
        return TileFormat.read(
                new ByteArrayInputStream(bytes),
                ID,
                like.shape(),
                like.channels().stream().map(Channel::type).toList());
    }

    private static Tile tile(Channel... channels) {
        return new Tile(Domain.ofExtents(channels[0].length()), List.of(channels));
    }

    @ParameterizedTest
    @EnumSource(Layout.Compression.class)
    void everyTypeComesBack(Layout.Compression compression) throws IOException {
        for (Atom type : Atom.values()) {
            int cells = BlockFrame.VALUE_BYTES / type.bytes() + 1001;
            byte[] mask = (byte[]) channel(Atom.BOOL, cells, cell -> cell / 100).values();
            Tile tile = tile(
                    new Channel(
                            type,
                            channel(type, cells, cell -> random.nextLong()).values(),
                            mask),
                    channel(type, cells, cell -> 0x4142_4344_4546_4748L * (cell / 9)),
                    new Channel(
                            type,
                            channel(type, cells, cell -> type.fromDouble(7)).values(),
                            mask.clone()));
            Tile back = read(write(tile, compression), tile);
            for (int n = 0; n < 3; n++) {
                assertThat(Objects.deepEquals(
                                back.channel(n).values(), tile.channel(n).values()))
                        .as("%s %d", type, n)
                        .isTrue();
                assertThat(back.channel(n).present()).isEqualTo(tile.channel(n).present());
            }
        }
    }

    @Test
    void aChannelThatIsNotWantedIsPassedOver() throws IOException {
        int cells = 2 * BlockFrame.VALUE_BYTES / Integer.BYTES + 5;
        Tile tile = tile(channel(Atom.LONG, cells, cell -> random.nextInt()), channel(Atom.LONG, cells, cell -> cell));
        byte[] bytes = write(tile, Layout.Compression.LZ4);
        bytes[1000] ^= 1;

        Tile back = TileFormat.read(
                new ByteArrayInputStream(bytes), ID, tile.shape(), tile.types(), new ChannelPool(), n -> n == 1);

        assertThat(back.channel(1).values()).isEqualTo(tile.channel(1).values());
        assertThatThrownBy(() -> read(bytes, tile)).hasMessageContaining("checksum");
    }

    @Test
    void compressesOnlyWhatIsWorthIt() throws IOException {
        int cells = 1 << 17;
        Tile noise = tile(channel(Atom.USHORT, cells, cell -> random.nextInt(4000)));
        Tile smooth = tile(channel(Atom.USHORT, cells, cell -> cell / 4 + random.nextInt(9)));
        assertThat(write(noise, Layout.Compression.DEFAULT)).isEqualTo(write(noise, Layout.Compression.NONE));
        assertThat(write(noise, Layout.Compression.ZSTD).length).isLessThan(2 * cells * 9 / 10);
        assertThat(write(smooth, Layout.Compression.DEFAULT).length).isLessThan(2 * cells * 6 / 10);
        assertThat(write(smooth, Layout.Compression.NONE).length).isGreaterThan(2 * cells);
        assertThat(write(tile(channel(Atom.FLOAT, cells, cell -> -1)), Layout.Compression.NONE).length)
                .isLessThan(100);
    }

    @ParameterizedTest
    @EnumSource(Layout.Compression.class)
    void anyFlippedOrMissingByteIsNoticed(Layout.Compression compression) throws IOException {
        Tile tile = tile(channel(Atom.SHORT, 260, cell -> cell / 5));
        byte[] good = write(tile, compression);
        for (int at = 0; at < good.length; at++) {
            byte[] flipped = good.clone();
            flipped[at] ^= (byte) (1 << random.nextInt(8));
            byte[] cut = Arrays.copyOf(good, at);
            assertThatThrownBy(() -> read(flipped, tile)).isInstanceOf(IOException.class);
            assertThatThrownBy(() -> read(cut, tile)).isInstanceOf(IOException.class);
        }
    }

    @Test
    void theBytesOfVersionOneStayAsTheyAre() throws IOException {
        assertThat(HexFormat.of()
                        .formatHex(write(tile(channel(Atom.SHORT, 2, cell -> cell + 1)), Layout.Compression.DEFAULT)))
                .matches("01" + ".{8}" + "000e000000" + "2a00000000000000" + "02000000" + "0200" + ".{8}" + "0004000000"
                        + "01000200");
    }
}
