package io.tilefuse.formats.tiff;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.Damage;
import io.tilefuse.formats.Fixtures;
import io.tilefuse.formats.Pictures;
import io.tilefuse.model.array.TransposedArray;
import io.tilefuse.model.space.Domain;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.zip.DeflaterOutputStream;
import javax.imageio.ImageWriteParam;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TiffFileTest {
    /** Lays out a file by hand, for what the JDK cannot write. The image is two pixels wide and one high. */
    private static final class Builder {
        private final Map<Tag, Long> fields = new TreeMap<>(Map.of(Tag.IMAGE_WIDTH, 2L, Tag.IMAGE_LENGTH, 1L));
        private final ByteBuffer file;
        private final boolean big;

        Builder(ByteOrder order, boolean big, int format, int bits) {
            this.file = ByteBuffer.allocate(512).order(order);
            this.big = big;
            with(Tag.SAMPLE_FORMAT, format).with(Tag.BITS_PER_SAMPLE, bits);
        }

        Builder with(Tag tag, long value) {
            fields.put(tag, value);
            return this;
        }

        byte[] deflated(int... bytes) throws IOException {
            ByteArrayOutputStream strip = new ByteArrayOutputStream();
            try (OutputStream out = new DeflaterOutputStream(strip)) {
                for (int value : bytes) {
                    out.write(value);
                }
            }
            return with(Tag.COMPRESSION, 8).strip(buffer -> buffer.put(strip.toByteArray()));
        }

        byte[] strip(Consumer<ByteBuffer> cells) {
            file.putShort((short) (file.order() == ByteOrder.LITTLE_ENDIAN ? 0x4949 : 0x4d4d))
                    .putShort((short) (big ? 43 : 42));
            if (big) {
                file.putShort((short) 8).putShort((short) 0);
            }
            putWord(128);
            cells.accept(file.position(16));
            fields.putIfAbsent(Tag.STRIP_OFFSETS, 16L);
            fields.putIfAbsent(Tag.STRIP_BYTE_COUNTS, file.position() - 16L);
            file.position(128);
            if (big) {
                file.putLong(fields.size());
            } else {
                file.putShort((short) fields.size());
            }
            fields.forEach((tag, value) -> {
                file.putShort((short) tag.number()).putShort((short) (big ? 16 : 4));
                putWord(1);
                putWord(value);
            });
            return file.array();
        }

        private void putWord(long value) {
            if (big) {
                file.putLong(value);
            } else {
                file.putInt((int) value);
            }
        }
    }

    private static byte[] write(BufferedImage image, String compression, boolean tiled) throws IOException {
        return Pictures.write(image, "tiff", settings -> {
            if (!compression.equals("none")) {
                settings.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
                settings.setCompressionType(compression);
            }
            if (tiled) {
                settings.setTilingMode(ImageWriteParam.MODE_EXPLICIT);
                settings.setTiling(64, 48, 0, 0);
            }
        });
    }

    private static String read(byte[] file) {
        TransposedArray decoded = Fixtures.decode(file, "", "");
        return decoded.stored().cellType() + " " + Fixtures.csv(decoded);
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "LZW", "PackBits", "Deflate", "ZLib"})
    void readsStripsAndTilesThatTheJdkWrote(String compression) throws IOException {
        for (int type : List.of(
                BufferedImage.TYPE_USHORT_GRAY, BufferedImage.TYPE_3BYTE_BGR, BufferedImage.TYPE_BYTE_INDEXED)) {
            BufferedImage image = Pictures.sample(150, 101, type);
            for (boolean tiled : List.of(false, true)) {
                byte[] file = write(image, compression, tiled);
                assertThat(Fixtures.raw(Fixtures.decode(file, "", ""))).isEqualTo(Pictures.raw(image));
                assertThat(Fixtures.raw(Fixtures.decode(file, "", "subsetDomain=[70:140,50:99]")))
                        .isEqualTo(Pictures.raw(image.getRaster(), Domain.parse("[50:99,70:140]")));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"false,false", "false,true", "true,false", "true,true"})
    void readsEveryKindOfSampleInBothByteOrdersAndSizes(boolean bigEndian, boolean big) throws IOException {
        ByteOrder order = bigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        assertThat(read(new Builder(order, big, 2, 64)
                        .strip(cells -> cells.putLong(-1).putLong(1L << 40))))
                .isEqualTo("int64 {-1,1099511627776}");
        assertThat(read(new Builder(order, big, 3, 32)
                        .strip(cells -> cells.putFloat(1.5f).putFloat(-2))))
                .isEqualTo("float {1.5,-2}");
        assertThat(read(new Builder(order, big, 5, 64)
                        .strip(cells -> cells.putInt(1).putInt(-2).putInt(3).putInt(4))))
                .isEqualTo("cint32 {(1,-2),(3,4)}");
        assertThat(read(new Builder(order, big, 6, 128)
                        .strip(cells ->
                                cells.putDouble(0.5).putDouble(1).putDouble(2).putDouble(3))))
                .isEqualTo("cfloat64 {(0.5,1),(2,3)}");
        // 0x01ff + 0x0101 carries from the low byte.
        assertThat(read(new Builder(order, big, 1, 16)
                        .with(Tag.PREDICTOR, 2)
                        .deflated(bigEndian ? 1 : 0xff, bigEndian ? 0xff : 1, 1, 1)))
                .isEqualTo("ushort {511,768}");
        // 1.5 and -2 are 3fc00000 and c0000000: by place 3f c0 c0 00 00 00 00 00, of which these are the differences.
        assertThat(read(new Builder(order, big, 3, 32)
                        .with(Tag.PREDICTOR, 3)
                        .deflated(0x3f, 0x81, 0, 0x40, 0, 0, 0, 0)))
                .isEqualTo("float {1.5,-2}");
    }

    @Test
    void interleavesPlanes() {
        Builder builder = new Builder(ByteOrder.LITTLE_ENDIAN, false, 1, 16)
                .with(Tag.SAMPLES_PER_PIXEL, 2)
                .with(Tag.PLANAR_CONFIGURATION, 2);
        builder.with(Tag.STRIP_OFFSETS, 24).with(Tag.STRIP_BYTE_COUNTS, 32);
        byte[] file = builder.strip(
                cells -> cells.asShortBuffer().put(new short[] {1, 2, 300, 400, 16, 0, 20, 0, 4, 0, 4, 0}));
        // With two values, the two fields point at the lists that follow the samples.
        for (Tag tag : List.of(Tag.STRIP_OFFSETS, Tag.STRIP_BYTE_COUNTS)) {
            file[130 + 12 * List.copyOf(builder.fields.keySet()).indexOf(tag) + 4] = 2;
        }
        assertThat(read(file)).isEqualTo("(0 ushort, 1 ushort) {\"1 300\",\"2 400\"}");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            COMPRESSION, 50001, NOT_SUPPORTED, WebP
            BITS_PER_SAMPLE, 40, NOT_SUPPORTED, 40 bit
            SAMPLE_FORMAT, 6, NOT_SUPPORTED, sample format 6
            PHOTOMETRIC_INTERPRETATION, 6, NOT_SUPPORTED, photometric
            FILL_ORDER, 2, NOT_SUPPORTED, fill order
            STRIP_OFFSETS, 0, CONVERSION_FAILED, a place but no size
            STRIP_BYTE_COUNTS, 3, CONVERSION_FAILED, too few bytes
            STRIP_BYTE_COUNTS, 9999, CONVERSION_FAILED, cut off
            IMAGE_WIDTH, 2000000000, CONVERSION_FAILED, too short for
            IMAGE_LENGTH, 0, CONVERSION_FAILED, image length
            ROWS_PER_STRIP, 0, CONVERSION_FAILED, rows per strip
            """)
    void refusesWhatItCannotReadExactly(Tag tag, long value, ErrorCode code, String phrase) {
        byte[] file = new Builder(ByteOrder.LITTLE_ENDIAN, false, 1, 16)
                .with(tag, value)
                .strip(cells -> cells.putInt(1));
        Fixtures.assertRefused(() -> read(file), code, phrase);
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "LZW", "PackBits", "Deflate", "JPEG", "CCITT T.4", "CCITT T.6"})
    void damageGivesOnlyOurOwnErrors(String compression) throws IOException {
        int type = compression.startsWith("CCITT") ? BufferedImage.TYPE_BYTE_BINARY : BufferedImage.TYPE_3BYTE_BGR;
        Damage.survives(write(Pictures.sample(70, 9, type), compression, compression.length() > 4), "a.tif", 7, 150);
    }

    @ParameterizedTest
    @ValueSource(strings = {"lerc_bytes.tif", "lerc_floats.tif", "lzma_masked.tif", "zstd_projected.tif"})
    void damageToWhatGdalWroteGivesOnlyOurOwnErrors(String name) throws IOException {
        try (InputStream file = Objects.requireNonNull(TiffFileTest.class.getResourceAsStream(name))) {
            Damage.survives(file.readAllBytes(), name, 7, 150);
        }
    }

    @Test
    void spreadsSamplesOfOddWidths() {
        assertThat(read(new Builder(ByteOrder.LITTLE_ENDIAN, false, 1, 12)
                        .strip(cells -> cells.put(new byte[] {0x12, 0x34, 0x56}))))
                .isEqualTo("ushort {291,1110}");
    }

    @ParameterizedTest
    @CsvSource({
        "-9999,SHORT,-9999",
        "-9999,CHAR,",
        "0.5,LONG,",
        "9007199254740993,INT64,9007199254740993",
        "18446744073709551615,UINT64,18446744073709551615",
        "-3.4028235e+38,FLOAT,-3.4028234663852886e38",
        "-1e300,FLOAT,",
        "-INF,DOUBLE,-inf",
        "NaN,FLOAT,nan",
        "nan,SHORT,"
    })
    void readsNodataAsACellOfTheType(String text, Atom type, @Nullable String cell) {
        assertThat(NodataText.parse(text, type).stream()
                        .mapToObj(bits -> NodataText.spell(type, bits))
                        .findFirst())
                .isEqualTo(Optional.ofNullable(cell));
    }
}
