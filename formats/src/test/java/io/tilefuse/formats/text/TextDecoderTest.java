package io.tilefuse.formats.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.formats.Fixtures;
import io.tilefuse.model.array.TransposedArray;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextDecoderTest {
    private static final String TABLE = "domain=[0:1,0:2];basetype=double";

    private static TransposedArray decode(String text, String parameters) {
        return Fixtures.decode(text.getBytes(StandardCharsets.UTF_8), "csv", parameters);
    }

    private static String read(String text, String parameters) {
        return Fixtures.csv(decode(text, parameters));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{1,2.5,3},{4,5,-6}",
                "[[1, 2.5],\n [3, 4], [5, -6]]",
                "1 2.5,(3) \"4\" '5',,-6",
                "1,2.5,3,4,5,-6,7,8",
                "{1,2.5,3},{4,5,-6},{7,8,9}",
                "1,2.5,3\n4,5,-6\n7,8,9\n1,2,3\n",
                "\ufeff1,2.5,3\r\n4,5,-6\r\n",
                "1;2.5;3;\r;;;\r4;5;-6;\r",
                "\n\n+1\t25e-1\t3.\n\n4\t.5E1\t-6",
                "\"1\", \"2.5\", \"3\"\n\"4\", \"5\", \"-6\"",
                "sep=,\nRainfall 2020 [mm]\n\nnorth,süd,3rd\n1,2.5,3\n4,5,-6\nTotal,5,7.5\n"
            })
    void textReadsTheSameHoweverItWasSaved(String text) {
        assertThat(read(text, TABLE)).isEqualTo("{1,2.5,3},{4,5,-6}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1,2,3/4,5                    | line 1 has 3 value(s) and line 2 has 2
            1,2,3,4,5                    | has 6 cells and the text has 5 values
            1,2,3/4,,6                   | line 2 has an empty field before '6'
            1,,3/4,5,6/7,8,9             | line 1 has an empty field before '3'
            1,2,/4,5,6/7,8,9             | line 1 has 2 value(s) and line 2 has 3
            1;2;3/4;5,5;6                | line 2 has a comma before '5', but other values have a semicolon
            1;2,5;3/4;;6                 | decimalSeparator
            1;2,5;3/4;5;                 | decimalSeparator
            1,"2,5",3/4,5,6              | line 1 has a comma inside quotes before '5'
            1 000;2;3/4;5;6              | thousands are grouped
            0,1,2,3/1,4,5,6              | line 1 has 4 values, which is not a row
            2019,2020,2021/1,2,3/4,5,6   | line 1 may be a header
            NA,2,3/4,5,6/7,8,9/1,2,3     | line 1 starts with 'NA'
            a,1,2,3/b,4,5,6              | line 2 starts with 'b'
            a,b,c/NA,2,3/4,5,6           | line 2 starts with 'NA'
            1,2,3/,,/4,5,6/7,8,9/1,2,3   | line 2 has no values
            1,2,3//4,n.a.,6              | 'n.a.' on line 3 is not a number
            1,2,3/4,5d,6                 | '5d' on line 2 is not a number
            1,2,3/4,1e999,6              | too large
            1,2,3/4,(5),6                | negative amount
            {"cells":[1,2,3,4,5,6]}      | 'cells' on line 1
            """)
    void whatCouldBeMisreadIsRefusedWithItsPlace(String lines, String phrase) {
        Fixtures.assertRefused(() -> decode(lines.replace("/", "\r\n"), TABLE), ErrorCode.CONVERSION_FAILED, phrase);
    }

    @Test
    void decimalCommasAreReadOnlyWhenAskedFor() {
        String column = "domain=[0:2];basetype=float";
        Fixtures.assertRefused(() -> decode("1,5\n2,5\n3,5", column), ErrorCode.CONVERSION_FAILED, "decimalSeparator");
        assertThat(read("1,5\n2,5\n3,5", column + ";decimalSeparator=,")).isEqualTo("1.5,2.5,3.5");
        assertThat(read("\"1,5\",\"2\",\"3,5\"", column + ";decimalSeparator=,"))
                .isEqualTo("1.5,2,3.5");
        Fixtures.assertRefused(
                () -> decode("1;1.234,5;3", column + ";decimalSeparator=,"), ErrorCode.CONVERSION_FAILED, "'1.234,5'");
    }

    @Test
    void valuesFollowTheirTypes() {
        assertThat(read("300,-1,2.0,1e2", "domain=[0:3];basetype=char")).isEqualTo("44,255,2,100");
        assertThat(read("t,f,TRUE,false,0,2", "domain=[0:5];basetype=bool")).isEqualTo("t,f,t,f,f,t");
        assertThat(read("[nan,null,-inf,-0]", "domain=[0:3];basetype=float")).isEqualTo("nan,nan,-inf,-0");
        assertThat(read("\"18446744073709551615 -9223372036854775808\"", "domain=[0:0];basetype=uint64 int64"))
                .isEqualTo("\"18446744073709551615 -9223372036854775808\"");
    }

    @ParameterizedTest
    @CsvSource({
        "1.5,long,whole number",
        "nan,long,type long",
        "-1,uint64,range",
        "9223372036854775808,int64,range",
        "1e39,float,too large"
    })
    void aValueThatItsTypeCannotHoldIsRefused(String text, String type, String phrase) {
        Fixtures.assertRefused(
                () -> decode(text, "domain=[0:0];basetype=" + type), ErrorCode.CONVERSION_FAILED, text, phrase);
    }

    @Test
    void decimalsRoundAsTheJdkRoundsThem() {
        Random random = new Random(5);
        List<String> words = Stream.generate(
                        () -> BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(-18, 26))
                                .toString())
                .limit(20_000)
                .toList();
        ByteBuffer expected = ByteBuffer.allocate(12 * words.size()).order(ByteOrder.LITTLE_ENDIAN);
        words.forEach(word -> expected.putFloat(Float.parseFloat(word)).putDouble(Double.parseDouble(word)));
        String text = words.stream().map(word -> word + " " + word).collect(Collectors.joining(","));
        assertThat(Fixtures.raw(decode(text, "domain=[1:20000];basetype=float double")))
                .isEqualTo(expected.array());
    }

    @Test
    void badRequestsAreRefusedAtOnce() {
        Fixtures.assertRefused(() -> decode("1", "domain=[0:0]"), ErrorCode.CONVERSION_FAILED, "domain and basetype");
        Fixtures.assertRefused(
                () -> decode("1", "domain=[0:99999999999,0:99999999999];basetype=char"),
                ErrorCode.CONVERSION_FAILED,
                "has 1 values");
        byte[] wide = "1,2,3\n4,5,6".getBytes(StandardCharsets.UTF_16);
        Fixtures.assertRefused(() -> Fixtures.decode(wide, "csv", TABLE), ErrorCode.CONVERSION_FAILED, "UTF-8");
    }
}
