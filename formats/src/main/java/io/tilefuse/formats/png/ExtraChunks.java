package io.tilefuse.formats.png;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.formats.picture.Palette;
import io.tilefuse.formats.request.EncodeRequest;
import io.tilefuse.formats.request.Options;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** The chunks that options put between the header and the pixels: palette, transparency and text. */
final class ExtraChunks {

    /** GDAL's creation options that become text, under the keywords that PNG defines for them. */
    private static final List<String> KEYWORDS = List.of("Title", "Description", "Copyright", "Comment");

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Chunk(String type, byte[] data) {}

    private ExtraChunks() {}

    static List<Chunk> of(EncodeRequest request, List<Integer> key) {
        List<Chunk> chunks = new ArrayList<>();
        Optional<Palette> palette = Palette.ofBytes(request);
        if (palette.isPresent()) {
            chunks.addAll(palette(palette.get(), key));
        } else if (!key.isEmpty()) {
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

    /** The palette is filled up with black, because a cell beyond its end would make the file invalid. */
    private static List<Chunk> palette(Palette table, List<Integer> key) {
        byte[] colors = new byte[3 * Palette.MOST_COLORS];
        byte[] alphas = new byte[Palette.MOST_COLORS];
        for (int index = 0; index < alphas.length; index++) {
            for (int band = 0; band < 3; band++) {
                colors[3 * index + band] = (byte) table.sample(index, band);
            }
            alphas[index] = (byte) table.sample(index, Palette.ALPHA);
        }
        key.forEach(index -> alphas[index] = 0);
        boolean opaque = IntStream.range(0, alphas.length).allMatch(index -> alphas[index] == (byte) 255);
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
