package io.tilefuse.formats.png;

import io.tilefuse.formats.request.EncodeRequest;
import io.tilefuse.formats.request.Options;
import io.tilefuse.model.Atom;
import io.tilefuse.model.ErrorCode;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** The chunks that options put between the header and the pixels: palette, transparency and text. */
final class ExtraChunks {
    private static final int PALETTE_SIZE = 256;

    /** GDAL's creation options that become text, under the keywords that PNG defines for them. */
    private static final List<String> KEYWORDS = List.of("Title", "Description", "Copyright", "Comment");

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Chunk(String type, byte[] data) {}

    private ExtraChunks() {}

    static List<Chunk> of(EncodeRequest request, PngHeader header, Atom sample) {
        List<Chunk> chunks = new ArrayList<>();
        List<Integer> key = colorKey(request.nodata(), sample);
        if (header.colorType() == PngHeader.PALETTE) {
            chunks.addAll(palette(request.options().object("colorPalette"), key));
        } else if (!key.isEmpty() && (header.colorType() == PngHeader.GREY || header.colorType() == PngHeader.RGB)) {
            ByteBuffer samples = ByteBuffer.allocate(2 * key.size());
            key.forEach(value -> samples.putShort(value.shortValue()));
            chunks.add(new Chunk("tRNS", samples.array()));
        }
        Options parameters = request.options().formatParameters();
        for (String keyword : KEYWORDS) {
            String option = keyword.toUpperCase(Locale.ROOT);
            if (parameters.has(option)) {
                chunks.add(text(keyword, parameters.text(option, "")));
            }
        }
        request.metadata().forEach((keyword, value) -> chunks.add(text(keyword, value)));
        return chunks;
    }

    /** The samples of the transparent pixel. A value that no sample holds gives none: clamped, it would hide others. */
    private static List<Integer> colorKey(List<Double> nodata, Atom sample) {
        if (!nodata.stream()
                .allMatch(value ->
                        value == Math.rint(value) && value >= 0 && value <= sample.toDouble(sample.greatest()))) {
            return List.of();
        }
        return nodata.stream()
                .map(value -> value.intValue() * (sample == Atom.BOOL ? 255 : 1))
                .toList();
    }

    /** The palette is filled up with black, because a cell beyond its end would make the file invalid. */
    private static List<Chunk> palette(Options options, List<Integer> key) {
        boolean grey = options.choice("paletteInterp", "RGB", "Gray").equals("Gray");
        List<List<Integer>> table = options.integerLists("colorTable", 0, 255);
        boolean colorsWhole = table.stream().allMatch(color -> color.size() >= (grey ? 1 : 3) && color.size() <= 4);
        if (table.isEmpty() || table.size() > PALETTE_SIZE || !colorsWhole) {
            throw options.invalid("colorTable", "a list of 1 to 256 colours, each [r,g,b] or [r,g,b,a]");
        }
        byte[] colors = new byte[3 * PALETTE_SIZE];
        byte[] alphas = new byte[PALETTE_SIZE];
        Arrays.fill(alphas, (byte) 255);
        for (int index = 0; index < table.size(); index++) {
            List<Integer> color = table.get(index);
            for (int band = 0; band < 3; band++) {
                colors[3 * index + band] = color.get(grey ? 0 : band).byteValue();
            }
            if (color.size() == 4) {
                alphas[index] = color.get(3).byteValue();
            }
        }
        key.forEach(index -> alphas[index] = 0);
        boolean opaque = IntStream.range(0, PALETTE_SIZE).allMatch(index -> alphas[index] == (byte) 255);
        Chunk palette = new Chunk("PLTE", colors);
        return opaque ? List.of(palette) : List.of(palette, new Chunk("tRNS", alphas));
    }

    /** More readers know {@code tEXt}, but it holds Latin-1 only. */
    private static Chunk text(String keyword, String value) {
        if (keyword.length() > 79
                || !keyword.matches("[!-~\\xa1-\\xff]+( [!-~\\xa1-\\xff]+)*")
                || value.indexOf(0) >= 0) {
            throw ErrorCode.CONVERSION_FAILED
                    .error("a PNG cannot hold the metadata item '%.100s'", keyword)
                    .advise(
                            "A name has 1 to 79 printable Latin-1 characters with single blanks between words, and a value has no NUL.");
        }
        boolean latin = StandardCharsets.ISO_8859_1.newEncoder().canEncode(value);
        ByteArrayOutputStream data = new ByteArrayOutputStream();
        data.writeBytes(keyword.getBytes(StandardCharsets.ISO_8859_1));
        // In iTXt, four more zeros say: no compression, its method, no language, no translated keyword.
        data.writeBytes(new byte[latin ? 1 : 5]);
        data.writeBytes(value.getBytes(latin ? StandardCharsets.ISO_8859_1 : StandardCharsets.UTF_8));
        return new Chunk(latin ? "tEXt" : "iTXt", data.toByteArray());
    }
}
