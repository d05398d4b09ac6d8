package io.tilefuse.formats.png;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.formats.Damage;
import io.tilefuse.formats.Fixtures;
import io.tilefuse.formats.Pictures;
import io.tilefuse.model.array.TransposedArray;
import io.tilefuse.model.space.Domain;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.DeflaterOutputStream;
import javax.imageio.ImageWriteParam;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PngDecoderTest {
    @ParameterizedTest
    @ValueSource(
            ints = {
                BufferedImage.TYPE_BYTE_GRAY,
                BufferedImage.TYPE_USHORT_GRAY,
                BufferedImage.TYPE_INT_RGB,
                BufferedImage.TYPE_INT_ARGB,
                BufferedImage.TYPE_BYTE_BINARY,
                BufferedImage.TYPE_BYTE_INDEXED
            })
    void readsTheSamplesThatTheJdkWrote(int type) throws IOException {
        for (int[] size : new int[][] {{1, 1}, {3, 2}, {2, 9}, {131, 97}}) {
            BufferedImage image = Pictures.sample(size[0], size[1], type);
            for (int mode : List.of(ImageWriteParam.MODE_DISABLED, ImageWriteParam.MODE_DEFAULT)) {
                TransposedArray decoded = Fixtures.decode(
                        Pictures.write(image, "png", settings -> settings.setProgressiveMode(mode)), "", "");
                assertThat(decoded.stored().domain().select(decoded.storedAxes()))
                        .isEqualTo(Domain.ofExtents(size[0], size[1]));
                assertThat(Fixtures.raw(decoded)).isEqualTo(Pictures.raw(image));
            }
        }
    }

    @Test
    void undoesEachFilter() throws IOException {
        byte[] rows = {1, 10, 5, -1, 2, 1, 2, 3, 3, 0, 0, 100, 4, 1, 1, 1, 0, 7, 8, 9};
        assertThat(Fixtures.csv(Fixtures.decode(grey(3, 5, rows), "png", "")))
                .isEqualTo("{10,15,14},{11,17,17},{5,11,114},{6,12,115},{7,8,9}");
    }

    @Test
    void thePixelsMustMatchTheHeader() throws IOException {
        Map<String, byte[]> files = Map.of(
                "fewer pixels", grey(2, 2, new byte[5]),
                "more pixels", grey(2, 2, new byte[7]),
                "unknown filter", grey(1, 1, new byte[] {5, 0}),
                "too short for", grey(1_000_000, 1_000_000, new byte[9]),
                "too large", grey(Integer.MAX_VALUE, 1, new byte[9]),
                "does not allow", grey(0, 1, new byte[1]));
        files.forEach((phrase, file) ->
                Fixtures.assertRefused(() -> Fixtures.decode(file, "", ""), ErrorCode.CONVERSION_FAILED, phrase));
    }

    @Test
    void everyCutAndEveryFlippedBitIsNoticed() throws IOException {
        byte[] file = Pictures.write(Pictures.sample(9, 8, BufferedImage.TYPE_BYTE_GRAY), "png", settings -> {});
        for (int at = 0; at < file.length; at++) {
            byte[] cut = Arrays.copyOf(file, at);
            Fixtures.assertRefused(() -> Fixtures.decode(cut, "png", ""), ErrorCode.CONVERSION_FAILED, "cut off");
            for (int bit = 0; bit < 8; bit++) {
                byte[] damaged = file.clone();
                damaged[at] ^= (byte) (1 << bit);
                Fixtures.assertRefused(() -> Fixtures.decode(damaged, "png", ""), ErrorCode.CONVERSION_FAILED, "PNG");
            }
        }
    }

    private static byte[] grey(int width, int height, byte[] rows) throws IOException {
        ByteArrayOutputStream deflated = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(deflated)) {
            out.write(rows);
        }
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        ChunkWriter chunks = new ChunkWriter(file);
        chunks.write("IHDR", new PngHeader(width, height, 8, PngHeader.GREY, false).toBytes());
        chunks.write("IDAT", deflated.toByteArray());
        chunks.write("IEND", new byte[0]);
        return file.toByteArray();
    }

    @Test
    void damagedFilesAreRefusedByName() throws IOException {
        Damage.survives(
                Pictures.write(Pictures.sample(30, 20, BufferedImage.TYPE_INT_ARGB), "png", settings -> {}),
                "a.png",
                7,
                150);
    }
}
