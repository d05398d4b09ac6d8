package io.tilefuse.formats.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.type.Atom;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RealTextTest {
    private static String spell(double value, int precision) throws IOException {
        TextBuffer text = new TextBuffer();
        RealText.write(value, precision, text);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        text.moveTo(out);
        return out.toString(StandardCharsets.US_ASCII);
    }

    private static String exactly(double value, Atom type) {
        TextBuffer text = new TextBuffer();
        RealText.writeExactly(value, type, text);
        return new String(text.take(), StandardCharsets.US_ASCII);
    }

    @Test
    void exactNumbersAreShortAndReadBackBitForBit() {
        assertThat(exactly(0.1 + 0.2, Atom.DOUBLE)).isEqualTo("0.30000000000000004");
        assertThat(exactly(-0.1f, Atom.FLOAT)).isEqualTo("-0.1");
        assertThat(exactly(16_777_216f, Atom.FLOAT)).isEqualTo("16777216");
        assertThat(exactly(2e23, Atom.DOUBLE)).isEqualTo("2e+23");
        assertThat(exactly(-0.0, Atom.DOUBLE)).isEqualTo("-0.0");
        new Random(17).longs(20_000).forEach(bits -> {
            for (double wide :
                    new double[] {Double.longBitsToDouble(bits), (double) bits / (1L << (bits & 62)) / 1e5}) {
                if (Double.isFinite(wide)) {
                    assertThat(Double.valueOf(exactly(wide, Atom.DOUBLE))).isEqualTo(Double.valueOf(wide));
                }
            }
            float narrow = Float.intBitsToFloat((int) bits);
            if (Float.isFinite(narrow)) {
                assertThat(Float.valueOf(exactly(narrow, Atom.FLOAT))).isEqualTo(Float.valueOf(narrow));
            }
        });
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            -0.0, 7, -0
            100000, 7, 100000
            9999999, 7, 9999999
            9999999.5, 7, 1e+07
            123456789, 7, 1.234568e+08
            1234566.5, 7, 1234566
            1234567.5, 7, 1234568
            12345665, 7, 1.234566e+07
            12345675, 7, 1.234568e+07
            0.0001, 7, 0.0001
            0.00009999999999, 7, 0.0001
            0.00001, 7, 1e-05
            99.99999999, 7, 100
            1e16, 16, 1e+16
            1e100, 16, 1e+100
            88.15, 16, 88.15000000000001
            4.9e-324, 16, 4.940656458412465e-324
            -1.7976931348623157e308, 16, -1.797693134862316e+308
            """)
    void spellsAsCDoes(double value, int precision, String expected) throws IOException {
        assertThat(spell(value, precision)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(ints = {6, 7, 16})
    void roundsAsExactArithmeticDoes(int precision) throws IOException {
        Random random = new Random(precision);
        MathContext rounding = new MathContext(precision, RoundingMode.HALF_EVEN);
        for (int n = 0; n < 30_000; n++) {
            double value = switch (n % 4) {
                case 0 -> Double.longBitsToDouble(random.nextLong(0x7ff0000000000000L));
                case 1 -> Math.scalb((double) random.nextInt(1 << 24), random.nextInt(-12, 6));
                case 2 -> Math.scalb((double) random.nextLong(1L << 53), random.nextInt(-6, 6));
                default -> Math.nextAfter(Math.pow(10, random.nextInt(-320, 308)), random.nextInt(2) * 1e308);
            };
            assertThat(new BigDecimal(spell(value, precision)))
                    .isEqualByComparingTo(new BigDecimal(value).round(rounding));
        }
    }
}
