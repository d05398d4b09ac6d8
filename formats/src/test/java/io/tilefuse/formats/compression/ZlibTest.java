package io.tilefuse.formats.compression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.Deflater;
import java.util.zip.DeflaterInputStream;
import java.util.zip.InflaterInputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Held against {@code java.util.zip}, at sizes on both sides of where libdeflate takes over. */
class ZlibTest {
    private static byte[] sample(int length) {
        Random random = new Random(length);
        byte[] bytes = new byte[length];
        for (int at = 0; at < length; at++) {
            bytes[at] = at > 300 && random.nextInt(8) > 0 ? bytes[at - 300] : (byte) random.nextInt(at % 4 * 60 + 1);
        }
        return bytes;
    }

    private static byte[] deflatedByJdk(byte[] plain, int level) throws IOException {
        return new DeflaterInputStream(new ByteArrayInputStream(plain), new Deflater(level)).readAllBytes();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 5000, 16_385, 300_000})
    void eachReadsWhatTheOtherWrites(int length) throws IOException {
        byte[] plain = sample(length);
        for (int level = 1; level <= 9; level += 4) {
            byte[] coded = deflatedByJdk(plain, level);
            assertThat(Unpacking.zlib(coded, length)).isEqualTo(plain);
            assertThat(Unpacking.zlib(Arrays.copyOf(coded, coded.length + 3), length + 1000))
                    .isEqualTo(plain);
            assertThat(new InflaterInputStream(new ByteArrayInputStream(Zlib.deflate(plain, level))).readAllBytes())
                    .isEqualTo(plain);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {5000, 100_000})
    void damageIsAnErrorThatSaysWhich(int length) throws IOException {
        byte[] coded = deflatedByJdk(sample(length), 6);
        assertThatThrownBy(() -> Unpacking.zlib(coded, length - 1)).hasMessageContaining("more than " + (length - 1));
        assertThatThrownBy(() -> Unpacking.zlib(Arrays.copyOf(coded, coded.length - 1), length))
                .hasMessageContaining("ends early");
        Random random = new Random(3);
        for (int round = 0; round < 200; round++) {
            byte[] damaged = coded.clone();
            damaged[random.nextInt(coded.length - 5)] ^= (byte) 0xff;
            assertThatThrownBy(() -> Unpacking.zlib(damaged, length)).hasMessageContaining("damaged");
        }
    }
}
