package io.tilefuse.formats.cf;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.formats.cells.Coding;
import io.tilefuse.formats.cells.DerivedArray;
import io.tilefuse.formats.cells.Packing;
import io.tilefuse.formats.contract.DataFile;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.LongPredicate;

/** What a variable's attributes say about its stored numbers: their true type, which are missing, and their packing. */
final class StoredNumbers {
    private final Variable variable;
    private final Attributes attributes;
    private final TiledArray stored;
    private final CellType type;

    StoredNumbers(Variable variable) {
        this.variable = variable;
        this.attributes = Attributes.of(variable);
        this.stored = variable.cells();
        this.type = stored.cellType() instanceof Atom atom ? trueType(atom) : stored.cellType();
    }

    /** Classic netCDF has no unsigned types, and no netCDF has bools. */
    private Atom trueType(Atom atom) {
        if (atom == Atom.OCTET && attributes.text("dtype").equals("bool")) {
            return Atom.BOOL;
        }
        if (atom.isFloating() || atom == Atom.BOOL) {
            return atom;
        }
        String unsigned = attributes.text("_Unsigned").toLowerCase(Locale.ROOT);
        if (unsigned.matches("true|false")) {
            return Atom.integer(atom.bytes(), unsigned.equals("false"));
        }
        return hasUnsignedRange(atom) ? Atom.integer(atom.bytes(), false) : atom;
    }

    /** Before there was {@code _Unsigned}, a valid range said so: 0 to 255 in a wider type, or 0 to -1 in the cells' own. */
    private boolean hasUnsignedRange(Atom atom) {
        Attribute.Values upper = attributes.values(boundName("valid_max"));
        if (upper.bits().isEmpty()
                || (upper.type().isFloating() && packing(atom).isPresent())) {
            return false;
        }
        double least = attributes.number(boundName("valid_min")).orElse(Double.NaN);
        double greatest = upper.type().toDouble(upper.bits().get(upper.bits().size() - 1));
        return upper.type() == atom
                ? atom.bytes() <= 2
                        && least >= 0
                        && (greatest == -1 || (atom == Atom.OCTET && least == 0 && greatest < 0))
                : atom == Atom.OCTET && !(least < 0) && greatest > Byte.MAX_VALUE && greatest <= 255;
    }

    private String boundName(String single) {
        return attributes.numbers("valid_range").length == 2 ? "valid_range" : single;
    }

    TiledArray cells() {
        if (type.equals(stored.cellType())) {
            return stored;
        }
        return new DerivedArray(
                stored,
                type,
                stored.hasHoles(),
                tile -> new Tile(tile.box(), List.of(retyped(tile.load().channel(0)))));
    }

    private Channel retyped(Channel channel) {
        if (type != Atom.BOOL) {
            return new Channel((Atom) type, channel.values(), channel.present());
        }
        byte[] bools = new byte[channel.length()];
        for (int cell = 0; cell < bools.length; cell++) {
            bools[cell] = (byte) (channel.get(cell) == 0 ? 0 : 1);
        }
        return new Channel(Atom.BOOL, bools, channel.present());
    }

    /** One for each band. The attributes of a compound variable cannot say which field they mean. */
    List<Coding> codings(DataFile.Reading reading) {
        if (type instanceof StructType) {
            return Collections.nCopies(type.bands().size(), Coding.NONE);
        }
        Coding coding = marked(bits -> true);
        return List.of(withValidRange(reading == DataFile.Reading.RAW ? coding : withDefaultFill(coding)));
    }

    /** That of coordinates. They have no valid range, and 0 is among them although Zarr makes it the fill value. */
    Coding coding() {
        return withDefaultFill(marked(bits -> bits != 0));
    }

    private Coding marked(LongPredicate counts) {
        Atom atom = type.channels().get(0);
        Coding coding = packing(atom).map(Coding.NONE::packed).orElse(Coding.NONE);
        for (String name : List.of("_FillValue", "missing_value")) {
            Attribute.Values marks = values(name);
            for (long bits : marks.bits().stream().filter(counts::test).toList()) {
                double mark = marks.type().toDouble(bits);
                if (marks.type() == atom && !atom.isFloating()) {
                    coding = coding.markingBits(bits);
                } else {
                    coding = Coding.isExtreme(atom, mark)
                            ? coding.markingAround(atom, mark)
                            : coding.marking(atom, mark);
                }
            }
        }
        return coding;
    }

    /** An integer's default may be a true value, where nothing was filled with it. That of a real is never one. */
    private Coding withDefaultFill(Coding coding) {
        if (!(type instanceof Atom atom)
                || atom != stored.cellType()
                || attributes.all().containsKey("_FillValue")
                || !(atom.isFloating() || variable.isPrefilled())) {
            return coding;
        }
        OptionalLong fill = DefaultFill.of(atom);
        return fill.isPresent() ? coding.markingBits(fill.getAsLong()) : coding;
    }

    /** Values in the variable's stored type change their sign as its cells do. */
    private Attribute.Values values(String name) {
        Attribute.Values given = attributes.values(name);
        if (!(type instanceof Atom atom)
                || atom == stored.cellType()
                || given.type().isFloating()) {
            return given;
        }
        Channel cell = Channel.allocate(atom, 1);
        List<Long> bits = new ArrayList<>();
        for (long each : given.bits()) {
            cell.set(0, each);
            bits.add(cell.get(0));
        }
        return new Attribute.Values(atom, bits);
    }

    /** The unpacked type is the one that xarray chooses. */
    private Optional<Packing> packing(Atom atom) {
        OptionalDouble scale = factor("scale_factor");
        OptionalDouble offset = factor("add_offset");
        if (scale.isEmpty() && offset.isEmpty()) {
            return Optional.empty();
        }
        boolean single = attributes.values("scale_factor").type() == Atom.FLOAT
                && (offset.isEmpty()
                        || (attributes.values("add_offset").type() == Atom.FLOAT
                                && atom != Atom.LONG
                                && atom != Atom.ULONG));
        return Optional.of(new Packing(scale.orElse(1), offset.orElse(0), single ? Atom.FLOAT : Atom.DOUBLE));
    }

    private OptionalDouble factor(String name) {
        double[] numbers = attributes.numbers(name);
        if (attributes.all().containsKey(name) && (numbers.length != 1 || !Double.isFinite(numbers[0]))) {
            throw ErrorCode.CONVERSION_FAILED.error("the attribute %s is not one finite number", name);
        }
        return attributes.number(name);
    }

    private Coding withValidRange(Coding coding) {
        Attribute.Values lower = values(boundName("valid_min"));
        Attribute.Values upper = values(boundName("valid_max"));
        double least = bound(lower, 0, Double.NEGATIVE_INFINITY);
        double greatest = bound(upper, upper.bits().size() - 1, Double.POSITIVE_INFINITY);
        if (!(least <= greatest)) {
            // No cell at all would be valid.
            return coding;
        }
        boolean real = (lower.bits().isEmpty() ? upper : lower).type().isFloating();
        if (real && coding.packing().isPresent() && !type.channels().get(0).isFloating()) {
            // Real bounds on packed integers are those of the unpacked values, as in NOAA's reanalyses.
            Packing packing = coding.packing().get();
            double one = Math.rint((least - packing.offset()) / packing.scale());
            double other = Math.rint((greatest - packing.offset()) / packing.scale());
            return packing.scale() == 0 ? coding : coding.within(Math.min(one, other), Math.max(one, other));
        }
        return coding.within(least, greatest);
    }

    private double bound(Attribute.Values values, int n, double otherwise) {
        double bound = values.bits().isEmpty()
                ? otherwise
                : values.type().toDouble(values.bits().get(n));
        return type == Atom.FLOAT ? (float) bound : bound;
    }
}
