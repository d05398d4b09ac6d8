package io.tilefuse.storage.catalog;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.ComplexType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.model.type.ArrayType;
import io.tilefuse.model.type.NullSet;
import io.tilefuse.model.type.SetType;
import io.tilefuse.storage.record.RecordReader;
import io.tilefuse.storage.record.RecordWriter;
import java.util.Optional;

/** A named type as stored bytes. The tags and the constants' names are part of the database's format. */
public final class TypeFormat {
    private static final int ATOM = 0;
    private static final int COMPLEX = 1;
    private static final int STRUCT = 2;
    private static final int ARRAY = 3;
    private static final int SET = 4;

    private TypeFormat() {}

    public static byte[] write(TypeEntry entry) {
        RecordWriter out = new RecordWriter();
        if (entry instanceof TypeEntry.OfStruct struct) {
            writeCell(out, struct.type());
        } else if (entry instanceof TypeEntry.OfArray array) {
            writeArray(out.number(ARRAY), array.type());
            out.flag(array.builtOn().isPresent());
            array.builtOn().ifPresent(out::text);
        } else {
            SetType set = ((TypeEntry.OfSet) entry).type();
            writeArray(out.number(SET).text(set.arrayType().name()), set.arrayType());
            out.list(set.nulls().ranges(), range -> out.real(range.lo()).real(range.hi()));
        }
        return out.seal();
    }

    public static TypeEntry read(String name, byte[] bytes) {
        RecordReader in = RecordReader.open(bytes, () -> "the type " + name);
        return switch (in.count()) {
            case STRUCT -> new TypeEntry.OfStruct(name, readStruct(in));
            case ARRAY ->
                new TypeEntry.OfArray(readArray(name, in), in.flag() ? Optional.of(in.text()) : Optional.empty());
            default ->
                new TypeEntry.OfSet(new SetType(
                        name,
                        readArray(in.text(), in),
                        new NullSet(in.list(() -> new NullSet.Range(in.real(), in.real())))));
        };
    }

    private static void writeArray(RecordWriter out, ArrayType type) {
        writeCell(out, type.cellType());
        out.list(type.axes(), axis -> out.text(axis.name()).interval(axis.bounds()));
    }

    private static ArrayType readArray(String name, RecordReader in) {
        return new ArrayType(name, readCell(in), in.list(() -> new ArrayType.Axis(in.text(), in.interval())));
    }

    private static void writeCell(RecordWriter out, CellType type) {
        if (type instanceof StructType struct) {
            out.number(STRUCT).list(struct.fields(), field -> writeCell(out.text(field.name()), field.type()));
        } else if (type instanceof ComplexType complex) {
            out.number(COMPLEX).text(complex.name());
        } else {
            out.number(ATOM).text(((Atom) type).name());
        }
    }

    private static CellType readCell(RecordReader in) {
        return switch (in.count()) {
            case STRUCT -> readStruct(in);
            case COMPLEX -> ComplexType.valueOf(in.text());
            default -> Atom.valueOf(in.text());
        };
    }

    private static StructType readStruct(RecordReader in) {
        return new StructType(in.list(() -> new StructType.Field(in.text(), readCell(in))));
    }
}
