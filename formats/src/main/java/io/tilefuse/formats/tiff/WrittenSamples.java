package io.tilefuse.formats.tiff;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.formats.contract.CellSource;
import io.tilefuse.formats.contract.DefaultNames;
import io.tilefuse.formats.picture.Palette;
import io.tilefuse.formats.picture.PictureLayout;
import io.tilefuse.formats.picture.Transparency;
import io.tilefuse.formats.request.EncodeRequest;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.axes.Nodata;
import io.tilefuse.model.exchange.EncoderInput;
import io.tilefuse.model.tile.Tile;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * The one type and the one nodata value that a TIFF has for all bands.
 *
 * @param nodata as {@linkplain Atom bits}
 * @param byAlpha whether missing pixels are made transparent instead
 */
record WrittenSamples(CellType type, OptionalLong nodata, boolean byAlpha) {
    private WrittenSamples(CellType type, OptionalLong nodata) {
        this(type, nodata, false);
    }

    static WrittenSamples of(EncodeRequest request) {
        CellType type = shared(request.cellType());
        Atom part = type == Atom.BOOL ? Atom.CHAR : type.channels().get(0);
        List<Double> given = request.nodata();
        OptionalLong chosen =
                given.isEmpty() ? OptionalLong.empty() : NodataText.parse(NodataText.spell(given.get(0)), part);
        if (!request.mayBeMissing()) {
            return new WrittenSamples(type, chosen);
        }
        if (chosen.isPresent()) {
            return new WrittenSamples(type == Atom.BOOL ? part : type, chosen);
        }
        if (request.options().has("nodata")) {
            throw request.options().invalid("nodata", "a number that " + part + " cells can hold");
        }
        List<Band> bands = request.meaning().bands();
        boolean alike = request.cellType().bands().stream().allMatch(type::equals)
                && bands.stream().map(Band::nodata).distinct().count() == 1;
        // A wider type would turn a photograph black in most viewers.
        if (alike
                && bands.get(0).nodata().isEmpty()
                && type == Atom.CHAR
                && (((bands.size() == 2 || bands.size() == 4) && endsInAlpha(request)) || isRgb(request))) {
            return new WrittenSamples(type, OptionalLong.empty(), true);
        }
        // A palette needs samples without a sign.
        if (type == Atom.CHAR
                && bands.get(0).nodata().isEmpty()
                && Palette.ofImport(request).isPresent()) {
            return new WrittenSamples(Atom.USHORT, OptionalLong.of(Atom.USHORT.greatest()));
        }
        Nodata marks = Nodata.of(type, List.of(alike ? bands.get(0) : Band.UNKNOWN));
        return new WrittenSamples(marks.type(), OptionalLong.of(marks.marks().get(0)));
    }

    private static boolean isRgb(EncodeRequest request) {
        return DefaultNames.ofBands(request.cellType(), request.meaning()).equals(List.of("red", "green", "blue"));
    }

    /** The type of the file's pixels, which may have an alpha band that the rows lack. */
    CellType pixel(CellType rows) {
        return byAlpha
                ? StructType.numbered(Collections.nCopies(
                        Transparency.BY_ALPHA.bands(rows.bands().size()), type))
                : rows;
    }

    static boolean endsInAlpha(EncodeRequest request) {
        List<String> names = DefaultNames.ofBands(request.cellType(), request.meaning());
        return names.get(names.size() - 1).equals("alpha");
    }

    /** The smallest type that holds every band. */
    private static CellType shared(CellType cells) {
        List<CellType> bands = cells.bands();
        if (bands.stream().distinct().count() == 1 && !(bands.get(0) instanceof StructType)) {
            return bands.get(0);
        }
        return Stream.of(Atom.values())
                .filter(atom -> bands.stream().allMatch(band -> band instanceof Atom each && atom.holds(each)))
                .min(Comparator.comparingInt(Atom::bytes))
                .orElseThrow(() -> ErrorCode.CONVERSION_FAILED
                        .error("a TIFF's bands have one type, and none holds all of %s", cells)
                        .advise("Cast the array, as with (double), or select bands."));
    }

    /** Asks for the rows in this type, with the nodata value in missing cells. */
    EncoderInput input(PictureLayout canvas) {
        EncoderInput input = canvas.input(type);
        return canvas.request().mayBeMissing() && !byAlpha
                ? input.marking(new Nodata(
                        input.cellType(),
                        Collections.nCopies(input.cellType().channels().size(), nodata.getAsLong())))
                : input;
    }

    /** The runs of cells that {@link #input} asked for, as they are written. */
    CellSource pixels(CellSource cells) {
        return () -> {
            Tile run = cells.next();
            return byAlpha && run != null ? Transparency.BY_ALPHA.apply(run) : run;
        };
    }

    String nodataText() {
        return nodata.isEmpty() ? "" : NodataText.spell(type.channels().get(0), nodata.getAsLong());
    }
}
