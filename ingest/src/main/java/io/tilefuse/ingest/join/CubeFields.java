package io.tilefuse.ingest.join;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.formats.text.ScalarText;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Band;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The cell type of a cube, and the bands of it that each source fills. */
final class CubeFields {
    /**
     * One band as the cube has it so far.
     *
     * @param unpacked whether its reals may be integers with a scale or an offset applied
     */
    private record Slot(String name, CellType type, Band band, String owner, boolean unpacked) {}

    private final List<Slot> slots = new ArrayList<>();
    private final boolean isStruct;
    private final boolean isStored;

    /** The fields of a stored array, which no file changes. Its doubles may have come from unpacking. */
    CubeFields(String collection, CellType type, List<Band> bands) {
        isStruct = type instanceof StructType;
        isStored = true;
        addAll(namesOf(type, ""), type, bands, collection, type.channels().contains(Atom.DOUBLE));
    }

    /** The fields of a new array, in the order of the sources. */
    CubeFields(List<SourceVariable> sources) {
        SourceVariable first = sources.get(0);
        isStruct = !first.field().isEmpty() || first.cellType() instanceof StructType;
        isStored = false;
        Set<String> seen = new HashSet<>();
        for (SourceVariable source : sources) {
            if (seen.add(source.field())) {
                addAll(
                        namesOf(source.cellType(), source.field()),
                        source.cellType(),
                        source.metadata().bands(),
                        source.toString(),
                        source.unpacked());
            }
        }
    }

    private void addAll(List<String> names, CellType type, List<Band> bands, String owner, boolean unpacked) {
        for (int n = 0; n < names.size(); n++) {
            if (indexOf(names.get(n)) >= 0) {
                throw ErrorCode.REPEATED_NAME.error("%s: there would be two fields named %s", owner, names.get(n));
            }
            slots.add(new Slot(names.get(n), type.bands().get(n), bands.get(n), owner, unpacked));
        }
    }

    private static List<String> namesOf(CellType type, String field) {
        return type instanceof StructType struct
                ? struct.names().stream()
                        .map(name -> field.isEmpty() ? name : field + "_" + name)
                        .toList()
                : List.of(field);
    }

    private int indexOf(String name) {
        return slots.stream().map(Slot::name).toList().indexOf(name);
    }

    /**
     * Makes room for a source's values, and gives the first of the cube's channels that it fills.
     *
     * @param anyVariable whether variables of different names may share a band
     */
    int admit(SourceVariable source, boolean anyVariable) {
        List<String> names = namesOf(source.cellType(), source.field());
        boolean whole = source.field().isEmpty();
        int first = whole ? 0 : indexOf(names.get(0));
        // The bands of a file may be described differently each day. But a known name in another place is a reordering.
        boolean fits = first >= 0
                && (!whole || names.size() == slots.size())
                && IntStream.range(0, names.size())
                        .allMatch(n -> indexOf(names.get(n)) == first + n || (whole && indexOf(names.get(n)) < 0));
        if (!fits) {
            throw refusal(
                            source,
                            slots.get(0),
                            "cells of type " + (whole ? source.cellType() : names),
                            type().toString())
                    .advise(
                            "Files must have the same bands in the same order, and a stored array cannot gain a field.");
        }
        for (int n = 0; n < names.size(); n++) {
            slots.set(first + n, merged(slots.get(first + n), source, n, anyVariable));
        }
        return slots.subList(0, first).stream()
                .mapToInt(slot -> slot.type.channels().size())
                .sum();
    }

    private Slot merged(Slot slot, SourceVariable source, int n, boolean anyVariable) {
        CellType theirs = source.cellType().bands().get(n);
        Band band = source.metadata().bands().get(n);
        String variable = slot.band.name();
        if (!anyVariable && !source.variable().isEmpty() && !variable.isEmpty() && !variable.equals(band.name())) {
            throw refusal(source, slot, "the variable " + source.variable(), variable)
                    .advise("Choose with --variable. Several become the fields of a new array.");
        }
        boolean unpacked = source.unpacked();
        CellType type = common(slot.type, theirs)
                .or(() -> withIntegers(slot.type, theirs)
                        .filter(real -> slot.unpacked && band.packing().isEmpty()))
                .or(() -> withIntegers(theirs, slot.type)
                        .filter(real -> unpacked && slot.band.packing().isEmpty()))
                .orElseThrow(
                        () -> refusal(source, slot, "cells of type " + theirs, slot.type.toString())
                                .advise(
                                        "Use --raw for all files of a collection or for none, or import this one into another."));
        if (isStored && !type.equals(slot.type)) {
            throw refusal(source, slot, "cells of type " + theirs, slot.type.toString())
                    .advise(
                            "A stored array keeps its type. Import all the files together into a new collection, which takes a type that holds them all.");
        }
        String units = unitsOf(band);
        String known = unitsOf(slot.band);
        if (!units.isEmpty() && !known.isEmpty() && !units.equals(known)) {
            throw refusal(source, slot, "the unit " + units, known)
                    .advise("Convert the file, or import it into another collection.");
        }

        // A mark for missing cells is safe only while no file can hold it as a value.
        boolean sameMark = band.nodata().equals(slot.band.nodata()) && theirs.equals(slot.type);
        Band shared = sameMark ? slot.band : slot.band.withoutNodata();
        return new Slot(
                slot.name,
                type,
                band.packing().equals(shared.packing()) ? shared : shared.withoutPacking(),
                slot.owner,
                slot.unpacked || unpacked);
    }

    private static String unitsOf(Band band) {
        return ScalarText.of(band.attributes().getOrDefault("units", Attribute.of("")))
                .strip();
    }

    /** The type for a series in which only some files have a scale or an offset. The others' integers are true values. */
    private static Optional<CellType> withIntegers(CellType unpacked, CellType plain) {
        if (unpacked instanceof Atom real && real.isFloating() && plain instanceof Atom whole && !whole.isFloating()) {
            return Stream.of(real, Atom.DOUBLE)
                    .filter(wide -> wide.holds(whole))
                    .findFirst()
                    .map(CellType.class::cast);
        }
        return Optional.empty();
    }

    /** Integers do not mix with reals that a file stores as such: they may well be packed without saying so. */
    private static Optional<CellType> common(CellType ours, CellType theirs) {
        if (ours instanceof Atom a && theirs instanceof Atom b && a.isFloating() == b.isFloating()) {
            return Stream.of(a, b, Atom.SHORT, Atom.LONG, Atom.INT64)
                    .filter(wide -> wide.holds(a) && wide.holds(b))
                    .findFirst()
                    .map(CellType.class::cast);
        }
        return Optional.of(ours).filter(theirs::equals);
    }

    private static RasqlException refusal(SourceVariable source, Slot slot, String theirs, String ours) {
        return ErrorCode.BAD_IMPORT.error("%s has %s, but %s has %s", source.file(), theirs, slot.owner, ours);
    }

    CellType type() {
        return isStruct
                ? new StructType(slots.stream()
                        .map(slot -> new StructType.Field(slot.name, slot.type))
                        .toList())
                : slots.get(0).type;
    }

    List<Band> bands() {
        return slots.stream().map(Slot::band).toList();
    }
}
