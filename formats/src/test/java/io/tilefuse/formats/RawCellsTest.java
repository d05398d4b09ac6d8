package io.tilefuse.formats;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.ComplexType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.raw.RawCells;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.TileRef;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RawCellsTest {
    @Test
    void cellsAreLittleEndianWithBandsInterleaved() {
        CellType type = StructType.numbered(List.of(Atom.BOOL, Atom.SHORT, Atom.FLOAT));
        byte[] bytes = {(byte) 0x80, 1, 2, 0, 0, (byte) 0xc0, 0x3f, 0, -2, -1, 0, 0, 0, (byte) 0xc0};
        TiledArray array = RawCells.over(Bytes.of(bytes), type, Domain.parse("[5:6]"));
        assertThat(Fixtures.text("csv", "", array)).isEqualTo("\"t 513 1.5\",\"f -2 -2\"");
        assertThat(array.tiles(array.domain()).get(0).load().channel(0).get(0)).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"[3:90000]", "[0:1,-5:30000]", "[-2:300,1:3]", "[0:40,0:700]", "[1:9,-3:20,0:4,2:9]"})
    void anyWindowHoldsTheCellsOfItsPlace(String text) {
        Domain domain = Domain.parse(text);
        Random random = new Random(text.hashCode());
        List<CellType> types = List.of(
                Atom.CHAR,
                Atom.ULONG,
                ComplexType.CINT16,
                StructType.numbered(List.of(Atom.CHAR, Atom.CHAR, Atom.CHAR)),
                StructType.numbered(List.of(Atom.OCTET, Atom.INT64, Atom.LONG, Atom.FLOAT, Atom.DOUBLE)));
        for (CellType type : types) {
            int size = type.bytes();
            byte[] bytes = Fixtures.randomBytes(4, (int) domain.cells() * size);
            TiledArray array = RawCells.over(Bytes.of(bytes), type, domain);
            for (int n = 0; n < 8; n++) {
                Domain window = randomWindow(domain, random);
                assertThat(Fixtures.raw(array, window))
                        .as("%s of %s", window, type)
                        .isEqualTo(cut(bytes, size, domain, window));
            }
        }
    }

    @Test
    void aLargeRegionComesInBoundedWindowsAndASmallOneReadsLittle() {
        long[] bytesRead = {0};
        Bytes zeros = new Bytes() {
            @Override
            public long size() {
                return 100_000L * 100_000;
            }

            @Override
            public void read(long position, ByteBuffer into) {
                bytesRead[0] += into.remaining();
                into.position(into.limit());
            }
        };
        TiledArray array = RawCells.over(zeros, Atom.CHAR, Domain.ofExtents(100_000, 100_000));
        List<TileRef> tiles = array.tiles(array.domain());
        assertThat(tiles).allMatch(tile -> tile.box().cells() <= 1 << 20);
        assertThat(tiles.stream().mapToLong(tile -> tile.box().cells()).sum()).isEqualTo(zeros.size());
        assertThat(array.tiles(Domain.parse("[-9:-1,0:9]"))).isEmpty();
        Fixtures.raw(array, Domain.parse("[99990:100050,50000:50009]"));
        assertThat(bytesRead[0]).isEqualTo(100);
    }

    @Test
    void aFileOfTheWrongSizeIsRefusedWithBothSizes() {
        Bytes bytes = Bytes.of(new byte[21]);
        Fixtures.assertRefused(
                () -> RawCells.over(bytes, Atom.SHORT, Domain.parse("[0:9]")),
                ErrorCode.BAD_UPLOAD,
                "20 bytes",
                "has 21");
        Domain huge = Domain.ofExtents(1L << 40, 1L << 40);
        Fixtures.assertRefused(
                () -> RawCells.over(bytes, Atom.CHAR, huge), ErrorCode.BAD_UPLOAD, "1208925819614629174706176");
    }

    private static Domain randomWindow(Domain domain, Random random) {
        Domain window = domain;
        for (int axis = 0; axis < domain.dimension(); axis++) {
            if (random.nextInt(3) > 0) {
                long lo = random.nextLong(domain.lo(axis), domain.hi(axis) + 1);
                window = window.with(axis, lo, random.nextLong(lo, domain.hi(axis) + 1));
            }
        }
        return window;
    }

    private static byte[] cut(byte[] bytes, int size, Domain domain, Domain window) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        long[] strides = domain.strides();
        for (int cell = 0; cell < domain.cells(); cell++) {
            boolean inside = true;
            for (int axis = 0; axis < strides.length; axis++) {
                long at = domain.lo(axis) + cell / strides[axis] % domain.extent(axis);
                inside &= at >= window.lo(axis) && at <= window.hi(axis);
            }
            out.write(bytes, cell * size, inside ? size : 0);
        }
        return out.toByteArray();
    }
}
