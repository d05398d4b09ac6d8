package io.tilefuse.formats.text;

import io.tilefuse.api.type.CellType;
import io.tilefuse.formats.contract.CellSource;
import io.tilefuse.formats.contract.Encoder;
import io.tilefuse.formats.request.EncodeRequest;
import io.tilefuse.formats.request.Options;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.exchange.EncoderInput;
import io.tilefuse.model.space.Domain;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.Stream;

/** Writes CSV and JSON. */
public final class TextEncoder implements Encoder {
    /** The last two are accepted and do nothing, as in rasdaman. */
    public static final List<String> OPTIONS = Stream.concat(
                    TextStyle.OPTIONS.stream(), Stream.of("order", "coordinates", "enableNull", "nullValue"))
            .toList();

    private final String mediaType;
    private final String extension;
    private final EncoderInput input;
    private final Arrangement layout;

    /** One way to arrange an array as text. */
    private interface Arrangement {
        void write(Domain domain, CellSource cells, OutputStream out) throws IOException;
    }

    private TextEncoder(String mediaType, String extension, TextStyle style, EncodeRequest request) {
        Options options = request.options().formatParameters();
        CellType type = request.cellType();
        boolean reversed = options.choice("order", "outer_inner", "inner_outer").equals("inner_outer");
        this.mediaType = mediaType;
        this.extension = extension;
        this.input = reversed ? request.firstAxisFastest(type) : request.lastAxisFastest(type);
        if (!wantsCoordinates(request.options()) && !wantsCoordinates(options)) {
            this.layout = new TextLayout(
                    type, request.isFaithful() ? style.with(options).exact() : style.with(options))::write;
            return;
        }
        Metadata meaning = request.meaning()
                .permuted(
                        input.axisOrder().stream().map(request.axes()::indexOf).toList());
        this.layout = style.cells().json()
                ? new LabelledJson(type, meaning)::write
                : new TidyTable(type, meaning, options)::write;
    }

    /** Whether the format parameters ask for coordinates or none, or punctuate nested lists, which have none. */
    public static boolean choosesLayout(Options options) {
        return options.withParametersSpelledAs(OPTIONS).formatParameters().keys().stream()
                .anyMatch(key -> key.equals("coordinates")
                        || (TextStyle.OPTIONS.contains(key) && !TidyTable.OPTIONS.contains(key)));
    }

    private static boolean wantsCoordinates(Options options) {
        return options.choice("coordinates", "false", "true").equals("true");
    }

    public static Encoder csv(EncodeRequest request) {
        return new TextEncoder("text/csv", "csv", TextStyle.CSV, request);
    }

    public static Encoder json(EncodeRequest request) {
        return new TextEncoder("application/json", "json", TextStyle.JSON, request);
    }

    @Override
    public String mediaType() {
        return mediaType;
    }

    @Override
    public String extension() {
        return extension;
    }

    @Override
    public EncoderInput input() {
        return input;
    }

    @Override
    public void write(Domain domain, CellSource cells, OutputStream out) throws IOException {
        layout.write(domain, cells, out);
    }
}
