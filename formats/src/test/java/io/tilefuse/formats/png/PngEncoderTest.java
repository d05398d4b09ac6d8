package io.tilefuse.formats.png;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.ComplexType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.formats.Fixtures;
import io.tilefuse.formats.Formats;
import io.tilefuse.formats.Pictures;
import io.tilefuse.formats.contract.Encoder;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.raw.RawCells;
import io.tilefuse.model.exchange.ArrayOutline;
import io.tilefuse.model.exchange.EncoderInput;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.type.NullSet;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.InflaterInputStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PngEncoderTest {
    private static final Domain SQUARE = Domain.ofExtents(2, 2);
    private static final NullSet SEVEN = new NullSet(List.of(new NullSet.Range(7, 9)));

    private static CellType bands(Atom type, int count) {
        return count == 1 ? type : StructType.numbered(Collections.nCopies(count, type));
    }

    private static Encoder encoder(String json, CellType type) {
        return Formats.encoder("png", Fixtures.options(json), ArrayOutline.plain(type, SQUARE, NullSet.NONE));
    }

    /** The chunks of a square whose samples start 0, 1, each as its data in Latin-1. */
    private static Map<String, String> chunks(String json, CellType type, NullSet nulls) {
        Encoder encoder = Formats.encoder("png", Fixtures.options(json), ArrayOutline.plain(type, SQUARE, nulls));
        byte[] file = Fixtures.encode(encoder, Fixtures.array(encoder.input().cellType(), "[0:1,0:1]", 0, 1), 4);
        Map<String, String> chunks = new LinkedHashMap<>();
        for (int at = 8; at < file.length; ) {
            int length = ByteBuffer.wrap(file).getInt(at);
            chunks.put(
                    new String(file, at + 4, 4, StandardCharsets.ISO_8859_1),
                    new String(file, at + 8, length, StandardCharsets.ISO_8859_1));
            at += length + 12;
        }
        return chunks;
    }

    @ParameterizedTest
    @CsvSource({"CHAR,1,7,0", "CHAR,2,1000,2", "CHAR,3,100000,2", "CHAR,4,150,9", "USHORT,1,33,2", "USHORT,3,500,6"})
    void theJdkReadsTheSamplesBack(Atom sample, int count, int runLength, int level) throws IOException {
        CellType type = bands(sample, count);
        // Noise, then slopes, then a few repeated values: each is best under another filter.
        byte[] cells = Fixtures.randomBytes(6, 150 * 600 * type.bytes());
        for (int at = cells.length / 3; at < cells.length; at++) {
            cells[at] = (byte) (at < 2 * cells.length / 3 ? at / 5 + (cells[at] & 3) : cells[at] & 0x40);
        }
        Encoder encoder = Formats.encoder(
                "image/png",
                "ZLEVEL=" + level,
                ArrayOutline.plain(type, Domain.parse("[10:159,-1:598]"), NullSet.NONE));
        assertThat(encoder.input().axisOrder()).containsExactly(1, 0);
        byte[] file =
                Fixtures.encode(encoder, RawCells.over(Bytes.of(cells), type, Domain.ofExtents(600, 150)), runLength);
        BufferedImage image = ImageIO.read(new ByteArrayInputStream(file));
        assertThat(image.getWidth()).isEqualTo(150);
        assertThat(Pictures.raw(image)).isEqualTo(cells);
        assertThat(Fixtures.raw(Fixtures.decode(file, "", ""))).isEqualTo(cells);
    }

    /** The heights end a batch, follow one by a row, and make several waves. The inflater checks the stream's sum. */
    @ParameterizedTest
    @CsvSource({"514, 2", "515, 0", "515, 9", "9000, 2"})
    void batchesThatAreDeflatedApartMakeOneStream(int height, int level) throws IOException {
        byte[] cells = Fixtures.randomBytes(height, 1023 * height);
        Arrays.fill(cells, cells.length / 3, cells.length / 2, (byte) 7);
        Encoder encoder = Formats.encoder(
                "png", "ZLEVEL=" + level, ArrayOutline.plain(Atom.CHAR, Domain.ofExtents(1023, height), NullSet.NONE));
        byte[] file = Fixtures.encode(
                encoder, RawCells.over(Bytes.of(cells), Atom.CHAR, Domain.ofExtents(height, 1023)), 50_000);

        ByteArrayOutputStream stream = new ByteArrayOutputStream();
        for (int at = 8, length; at < file.length; at += length + 12) {
            length = ByteBuffer.wrap(file).getInt(at);
            if (new String(file, at + 4, 4, StandardCharsets.ISO_8859_1).equals("IDAT")) {
                stream.write(file, at + 8, length);
            }
        }
        assertThat(new InflaterInputStream(new ByteArrayInputStream(stream.toByteArray())).readAllBytes().length)
                .isEqualTo(1024 * height);
        assertThat(Arrays.mismatch(Pictures.raw(ImageIO.read(new ByteArrayInputStream(file))), cells))
                .isEqualTo(-1);
    }

    @Test
    void boolIsBlackAndWhiteAndOtherTypesBecomeChar() {
        byte[] file = Fixtures.encode(encoder("", Atom.BOOL), Fixtures.array(Atom.BOOL, "[0:1,0:1]", 0, 1, 1, 0), 3);
        assertThat(Fixtures.csv(Fixtures.decode(file, "", ""))).isEqualTo("{0,255},{255,0}");
        assertThat(encoder("", bands(Atom.FLOAT, 3)).input().cellType()).isEqualTo(bands(Atom.CHAR, 3));
        assertThat(encoder("{'transpose':[0,1]}", Atom.SHORT).input())
                .isEqualTo(new EncoderInput(Optional.empty(), Atom.CHAR, List.of(0, 1)));
    }

    @Test
    void nodataIsAColorKey() {
        assertThat(chunks("", Atom.CHAR, NullSet.NONE)).containsOnlyKeys("IHDR", "IDAT", "IEND");
        assertThat(chunks("", Atom.CHAR, SEVEN)).containsEntry("tRNS", "\0\7");
        assertThat(chunks("{'nodata':258}", Atom.USHORT, SEVEN)).containsEntry("tRNS", "\1\2");
        assertThat(chunks("nodata=1,2,3;ZLEVEL=9", bands(Atom.CHAR, 3), SEVEN)).containsEntry("tRNS", "\0\1\0\2\0\3");
        assertThat(chunks("nodata=-9999", Atom.FLOAT, SEVEN)).doesNotContainKey("tRNS");
        assertThat(chunks("", bands(Atom.CHAR, 4), SEVEN)).doesNotContainKey("tRNS");
        assertThat(chunks("{'colorMap':{'type':'values','colorTable':{'1':[7]}}}", Atom.CHAR, SEVEN))
                .doesNotContainKey("tRNS");
    }

    @Test
    void aPaletteColorsTheCellsWithoutChangingThem() throws IOException {
        Encoder encoder =
                encoder("{'colorPalette':{'colorTable':[[1,2,3],[4,5,6,128]],'paletteInterp':'RGB'}}", Atom.CHAR);
        byte[] file = Fixtures.encode(encoder, Fixtures.array(Atom.CHAR, "[0:1,0:1]", 0, 1, 200, 0), 4);
        assertThat(ImageIO.read(new ByteArrayInputStream(file)).getRGB(0, 0, 2, 2, null, 0, 2))
                .containsExactly(0xff010203, 0x80040506, 0xff000000, 0xff010203);
        assertThat(Fixtures.csv(Fixtures.decode(file, "", ""))).isEqualTo("{0,1},{200,0}");
    }

    @Test
    void metadataBecomesText() {
        assertThat(chunks("{'metadata':'süd'}", Atom.CHAR, NullSet.NONE)).containsEntry("tEXt", "METADATA\0süd");
        assertThat(chunks("TITLE=Map", Atom.CHAR, NullSet.NONE)).containsEntry("tEXt", "Title\0Map");
        assertThat(chunks("{'metadata':{'unit':'€'}}", Atom.CHAR, NullSet.NONE))
                .containsEntry("iTXt", "unit\0\0\0\0\0\342\202\254");
    }

    @Test
    void whatAPngCannotHoldIsRefusedBeforeAnyCell() {
        ErrorCode failed = ErrorCode.CONVERSION_FAILED;
        String palette = "{'colorPalette':{'colorTable':[[1,2,3]]}}";
        Fixtures.assertRefused(() -> encoder(palette, Atom.USHORT), ErrorCode.PALETTE_NEEDS_CHAR, "ushort");
        Fixtures.assertRefused(() -> encoder(palette, bands(Atom.CHAR, 3)), failed, "one band");
        Fixtures.assertRefused(() -> encoder("{'colorPalette':{'colorTable':[[1,2]]}}", Atom.CHAR), failed, "[r,g,b]");
        Fixtures.assertRefused(() -> encoder("", bands(Atom.CHAR, 5)), failed, "1 to 4 bands");
        Fixtures.assertRefused(() -> encoder("", ComplexType.CINT16), failed, "real numbers");
        Fixtures.assertRefused(
                () -> encoder("", StructType.numbered(List.of(Atom.CHAR, Atom.FLOAT))), failed, "one type");
        Fixtures.assertRefused(() -> encoder("ZLEVEL=10", Atom.CHAR), failed, "from 0 to 9");
        Fixtures.assertRefused(() -> encoder("nodata=1,2", Atom.CHAR), failed, "one for each");
        Fixtures.assertRefused(() -> encoder("{'metadata':{'':'x'}}", Atom.CHAR), failed, "1 to 79");
        Fixtures.assertRefused(
                () -> Formats.encoder("png", "", ArrayOutline.plain(Atom.CHAR, Domain.ofExtents(4), NullSet.NONE)),
                failed,
                "2 axes");
    }
}
