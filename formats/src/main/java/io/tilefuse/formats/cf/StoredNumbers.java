package io.tilefuse.formats.cf;

import io.tilefuse.formats.cells.Coding;
import io.tilefuse.formats.cells.DerivedArray;
import io.tilefuse.formats.cells.Packing;
import io.tilefuse.model.ErrorCode;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TiledArray;
import io.tilefuse.model.type.Atom;
import io.tilefuse.model.type.CellType;
import io.tilefuse.model.type.StructType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;

/** What a variable's attributes say about its stored numbers: their true type, which are missing, and their packing. */
final class StoredNumbers {
    private final Attributes attributes;
    private final TiledArray stored;
    private final CellType type;

    StoredNumbers(Variable variable) {
        this.attributes = Attributes.of(variable);
        this.stored = variable.cells();
        this.type = stored.cellType() instanceof Atom atom ? trueType(atom) : stored.cellType();
    }

    /** Classic netCDF has no unsigned types, and no netCDF has bools. */
    private Atom trueType(Atom atom) {
        if (atom == Atom.OCTET && attributes.text("dtype").equals("bool")) {
            return Atom.BOOL;
        }
        String unsigned = attributes.text("_Unsigned").toLowerCase(Locale.ROOT);
        return atom.isFloating() || atom == Atom.BOOL || !unsigned.matches("true|false")
                ? atom
                : Atom.integer(atom.bytes(), unsigned.equals("false"));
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
    List<Coding> codings() {
        return type instanceof StructType
                ? Collections.nCopies(type.bands().size(), Coding.NONE)
                : List.of(withValidRange(coding()));
    }

    /** Without the valid range. */
    Coding coding() {
        Atom atom = type.channels().get(0);
        Coding coding = packing().map(Coding.NONE::packed).orElse(Coding.NONE);
        for (String name : List.of("_FillValue", "missing_value")) {
            Attribute.Values marks = values(name);
            for (long bits : marks.bits()) {
                coding = marks.type() == atom && !atom.isFloating()
                        ? coding.markingBits(bits)
                        : coding.marking(atom, marks.type().toDouble(bits));
            }
        }
        return coding;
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
    private Optional<Packing> packing() {
        OptionalDouble scale = factor("scale_factor");
        OptionalDouble offset = factor("add_offset");
        if (scale.isEmpty() && offset.isEmpty()) {
            return Optional.empty();
        }
        Atom atom = type.channels().get(0);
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
        boolean range = attributes.numbers("valid_range").length == 2;
        Attribute.Values lower = values(range ? "valid_range" : "valid_min");
        Attribute.Values upper = values(range ? "valid_range" : "valid_max");
        double least = bound(lower, 0, Double.NEGATIVE_INFINITY);
        double greatest = bound(upper, range ? 1 : 0, Double.POSITIVE_INFINITY);
        if (!(least <= greatest)) {
            // Such as 0 to -1, from a writer that thought of bytes as unsigned. No cell at all would be valid.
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
