package io.tilefuse.formats.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.ComplexType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.formats.Fixtures;
import io.tilefuse.model.array.TiledArray;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;

class TextEncoderTest {
    private static final TiledArray CUBE =
            Fixtures.array(Atom.CHAR, "[0:1,0:1,-1:1]", 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 255);
    private static final CellType MIXED = StructType.numbered(List.of(Atom.BOOL, ComplexType.CFLOAT64, Atom.FLOAT));

    private static String scalar(CellType type, double... values) {
        return ScalarText.of(
                type, Fixtures.runs(Fixtures.array(type, "", values), 1).next());
    }

    @Test
    void csvEnclosesAllAxesButTheFirstAndJsonAll() {
        assertThat(Fixtures.text("csv", "", CUBE)).isEqualTo("{{1,2,3},{4,5,6}},{{7,8,9},{10,11,255}}");
        assertThat(Fixtures.text("json", "", CUBE)).isEqualTo("[[[1,2,3],[4,5,6]],[[7,8,9],[10,11,255]]]");
        assertThat(Fixtures.text("csv", "", Fixtures.array(Atom.OCTET, "[0:2]", -128, 0, 9)))
                .isEqualTo("-128,0,9");
        assertThat(Fixtures.text("json", "", Fixtures.array(Atom.BOOL, "", 1))).isEqualTo("true");
    }

    @Test
    void jsonIsAlwaysValid() {
        TiledArray reals = Fixtures.array(Atom.FLOAT, "[0:2]", Double.NaN, Double.NEGATIVE_INFINITY, 0.1);
        assertThat(Fixtures.text("csv", "", reals)).isEqualTo("nan,-inf,0.1");
        assertThat(Fixtures.text("json", "", reals)).isEqualTo("[null,null,0.1]");
        assertThat(Fixtures.text("json", "", Fixtures.array(ComplexType.CINT16, "[0:0]", 1, -2)))
                .isEqualTo("[\"(1,-2)\"]");
        assertThat(Fixtures.text("json", "", Fixtures.array(MIXED, "[0:0]", 0, 1, 2, Double.NaN)))
                .isEqualTo("[\"false (1,2) nan\"]");
    }

    @Test
    void optionsReplaceEachPieceOfPunctuation() {
        String options =
                Fixtures.options("{'formatParameters':{'trueValue':'ja','falseValue':'nö','dimensionStart':'<',"
                        + "'dimensionEnd':'>','dimensionSeparator':'\\n','valueSeparator':';','componentSeparator':'/',"
                        + "'structValueStart':'(','structValueEnd':')','outerDelimiters':true,'enableNull':true}}");
        TiledArray pairs =
                Fixtures.array(StructType.numbered(List.of(Atom.BOOL, Atom.LONG)), "[0:1,0:1]", 1, 1, 0, 2, 1, 3, 0, 4);
        assertThat(Fixtures.text("csv", options, pairs)).isEqualTo("<<(ja/1);(nö/2)>\n<(ja/3);(nö/4)>>");
    }

    @Test
    void scalarsNestAndUseTheDigitsOfTheirType() {
        assertThat(scalar(StructType.numbered(List.of(MIXED, Atom.DOUBLE)), 1, 1.5, 2.1234567, 1 / 3.0, 0.1 + 0.2))
                .isEqualTo("{ { t, (1.5,2.12346), 0.3333333 }, 0.3 }");
        assertThat(scalar(Atom.UINT64, 1e30)).isEqualTo("18446744073709551615");
        assertThat(scalar(Atom.INT64, -1e30)).isEqualTo("-9223372036854775808");
        assertThat(scalar(Atom.INT64, 1e18)).isEqualTo("1000000000000000000");
        assertThat(scalar(Atom.ULONG, 4e9)).isEqualTo("4000000000");
    }

    @Test
    void formattedCellsHaveALinePerRow() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        FormattedCells.write(Atom.CHAR, CUBE.domain(), Fixtures.runs(CUBE, 7), out);
        assertThat(out.toString(StandardCharsets.UTF_8)).isEqualTo("1, 2, 3\n4, 5, 6\n\n7, 8, 9\n10, 11, 255\n");
    }
}
