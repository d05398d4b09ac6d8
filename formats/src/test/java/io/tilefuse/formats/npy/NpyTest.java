package io.tilefuse.formats.npy;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.ComplexType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.formats.Damage;
import io.tilefuse.formats.Fixtures;
import io.tilefuse.formats.Formats;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.exchange.ArrayOutline;
import io.tilefuse.model.type.NullSet;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

class NpyTest {
    private static byte[] file(int version, String descr, String fortran, String shape, String cells) {
        byte[] header = ("{'descr': " + descr + ", 'fortran_order': " + fortran + ", 'shape': " + shape + ", }  \n")
                .getBytes(StandardCharsets.UTF_8);
        ByteBuffer file = ByteBuffer.allocate(1000).order(ByteOrder.LITTLE_ENDIAN);
        file.put(NpyFile.MAGIC.getBytes(StandardCharsets.ISO_8859_1)).putShort((short) version);
        (version == 1 ? file.putShort((short) header.length) : file.putInt(header.length))
                .put(header)
                .put(HexFormat.of().parseHex(cells.replace(" ", "")));
        return Arrays.copyOf(file.array(), file.position());
    }

    private static String read(byte[] file) {
        return Fixtures.csv(Fixtures.decode(file, "", ""));
    }

    private static byte[] structured() {
        return file(
                3,
                "[(('title', 'é'), '>i2'), ('', '|V1'), ('p', [('x', '|u1', (2,))])]",
                "True",
                "(1, 2)",
                "fffe 00 0102 0100 00 0304");
    }

    @Test
    void readsEitherOrderOfBytesAndOfAxes() {
        assertThat(read(file(1, "'>u2'", "False", "(2L, 2L)", "0001 0002 0003 0100")))
                .isEqualTo("{1,2},{3,256}");
        assertThat(read(file(2, "'|i1'", "True", "(2, 3)", "01 02 03 04 05 ff")))
                .isEqualTo("{1,3,5},{2,4,-1}");
        assertThat(read(file(1, "'<f2'", "False", "(5,)", "003c 00c1 0100 007c 007e")))
                .isEqualTo("1,-2.5,5.960464e-08,inf,nan");
        assertThat(read(file(1, "'>c8'", "False", "()", "3f800000 c0000000"))).isEqualTo("(1,-2)");
    }

    @Test
    void flattensFieldsAndSkipsPadding() {
        assertThat(Fixtures.decode(structured(), "", "").stored().cellType())
                .hasToString("(é short, p_x_0 char, p_x_1 char)");
        assertThat(read(structured())).isEqualTo("{\"-2 1 2\",\"256 3 4\"}");
    }

    @Test
    void whatIsWrittenIsAlignedAndReadsBack() {
        CellType type = new StructType(
                List.of(new StructType.Field("it's \\ é", Atom.BOOL), new StructType.Field("z", ComplexType.CFLOAT32)));
        TiledArray array = Fixtures.array(type, "[3:4]", 1, 2, 3, 0, 5, 6);
        byte[] file = Fixtures.encode(
                Formats.encoder("npy", "", ArrayOutline.plain(type, array.domain(), NullSet.NONE)), array, 1);
        assertThat((file.length - 2 * type.bytes()) % 64).isZero();
        assertThat(Fixtures.decode(file, "npy", "").stored().cellType()).isEqualTo(type);
        assertThat(read(file)).isEqualTo("\"t (2,3)\",\"f (5,6)\"");
    }

    @Test
    void refusesWhatItCannotRead() {
        Fixtures.assertRefused(
                () -> read(file(1, "'<f4'", "False", "(1000000, 1000000)", "00")),
                ErrorCode.CONVERSION_FAILED,
                "cut off",
                "but 1 bytes");
        Fixtures.assertRefused(() -> read(file(1, "'|O'", "False", "(1,)", "00")), ErrorCode.NOT_SUPPORTED, "|O");
        Fixtures.assertRefused(
                () -> read(file(1, "'|u1'", "False", "(0, 3)", "")), ErrorCode.CONVERSION_FAILED, "no cells");
        Fixtures.assertRefused(
                () -> read(file(1, "[('a', '|u1', (99999, 99999))]", "False", "()", "")),
                ErrorCode.LIMIT_EXCEEDED,
                "fields");
    }

    @Test
    void damageGivesOnlyClearErrors() {
        Damage.survives(structured(), "fields.npy", 1, 300);
        Damage.survives(file(1, "'<f2'", "False", "(2, 1)", "003c 00c1"), "half.npy", 2, 300);
    }
}
