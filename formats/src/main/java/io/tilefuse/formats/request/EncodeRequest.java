package io.tilefuse.formats.request;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.exchange.ArrayOutline;
import io.tilefuse.model.exchange.ColorMap;
import io.tilefuse.model.exchange.EncoderInput;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.type.NullSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * An array as a format finds it once {@code colorMap} and {@code transpose} have been applied.
 *
 * @param axes for each axis of {@code domain}, the query's axis that it is
 * @param meaning with its axes in the order of {@code domain}
 * @param mayBeMissing whether any cell can be missing
 */
public record EncodeRequest(
        Options options,
        CellType cellType,
        Domain domain,
        NullSet nulls,
        Optional<ColorMap> colors,
        List<Integer> axes,
        Metadata meaning,
        boolean mayBeMissing) {
    public static EncodeRequest of(Options options, ArrayOutline array) {
        CellType type = array.cellType();
        Domain domain = array.domain();
        List<Integer> axes = Transposition.apply(
                options, IntStream.range(0, domain.dimension()).boxed().toList());
        EncodeRequest plain = new EncodeRequest(
                options,
                type,
                domain.select(axes),
                array.nulls(),
                Optional.empty(),
                axes,
                array.metadata().permuted(axes),
                array.mayBeMissing());
        if (!options.has("colorMap")) {
            return plain;
        }
        ColorMap colors = ColorMapOption.parse(options.object("colorMap"));
        if (!(type instanceof Atom)) {
            throw ErrorCode.CONVERSION_FAILED
                    .error("a colour map needs one band of real numbers, but the cells are %s", type)
                    .advise("Select a band, as in a.0, or a part, as in a.re.");
        }
        return plain.coloured(colors);
    }

    /** The request for this array once its one band has gone through a colour map. */
    public EncodeRequest coloured(ColorMap map) {
        // Null values are values from before the colouring, and say nothing about colours.
        return new EncodeRequest(
                options,
                cellOf(Atom.CHAR, map.bands()),
                domain,
                NullSet.NONE,
                Optional.of(map),
                axes,
                meaning.withBands(Collections.nCopies(map.bands(), Band.UNKNOWN)),
                mayBeMissing);
    }

    /** The request for this array once it is so many bands of colour, in which nothing is missing. */
    public EncodeRequest painted(int bands) {
        return new EncodeRequest(
                options,
                cellOf(Atom.CHAR, bands),
                domain,
                NullSet.NONE,
                Optional.empty(),
                axes,
                meaning.withBands(Collections.nCopies(bands, Band.UNKNOWN)),
                false);
    }

    /** Whether text keeps every bit and a picture shows every value, where rasdaman would round and clamp. */
    public boolean isFaithful() {
        return options.has("faithful")
                ? options.choice("faithful", "true", "false").equals("true")
                : meaning.nullFill();
    }

    private static CellType cellOf(Atom band, int bands) {
        return bands == 1 ? band : StructType.numbered(Collections.nCopies(bands, band));
    }

    /** Asks for cells of this type with the last axis fastest. */
    public EncoderInput lastAxisFastest(CellType type) {
        return new EncoderInput(colors, type, axes);
    }

    /** Asks for cells of this type with the first axis fastest, as a picture's rows are. */
    public EncoderInput firstAxisFastest(CellType type) {
        List<Integer> reversed = new ArrayList<>(axes);
        Collections.reverse(reversed);
        return new EncoderInput(colors, type, List.copyOf(reversed));
    }

    /** The value that marks a cell as empty, for each band: the option {@code nodata}, else the fill value, if any. */
    public List<Double> nodata() {
        int bands = cellType.bands().size();
        List<Double> given = options.numbers("nodata");
        if (given.isEmpty()) {
            return nulls.isEmpty() ? List.of() : Collections.nCopies(bands, nulls.fill());
        }
        if (given.size() != 1 && given.size() != bands) {
            throw options.invalid("nodata", "one number, or one for each of the " + bands + " band(s)");
        }
        return given.size() == 1 ? Collections.nCopies(bands, given.get(0)) : given;
    }

    /** The items of the option {@code metadata}. A string is the one item {@code METADATA}. */
    public Map<String, String> metadata() {
        Map<String, String> items = new LinkedHashMap<>();
        if (options.isObject("metadata")) {
            Options given = options.object("metadata");
            given.keys().forEach(key -> items.put(key, given.text(key, "")));
        } else if (options.has("metadata")) {
            items.put("METADATA", options.text("metadata", ""));
        }
        return items;
    }
}
