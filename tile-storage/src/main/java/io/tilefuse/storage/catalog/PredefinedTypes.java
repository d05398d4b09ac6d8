package io.tilefuse.storage.catalog;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.ComplexType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.type.ArrayType;
import io.tilefuse.model.type.NullSet;
import io.tilefuse.model.type.SetType;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The types of a fresh database, which are rasdaman's. Once stored they are like any other. */
final class PredefinedTypes {
    private static final List<String> AXES = List.of("x", "y", "z", "t");

    private NamedTypes types = new NamedTypes(new TreeMap<>());

    private PredefinedTypes() {}

    static NamedTypes all() {
        return new PredefinedTypes().defineAll();
    }

    private NamedTypes defineAll() {
        StructType pixel = new StructType(Stream.of("red", "green", "blue")
                .map(band -> new StructType.Field(band, Atom.CHAR))
                .toList());
        types = types.withStruct("RGBPixel", pixel);
        family("RGB", pixel);
        family("Bool", Atom.BOOL);
        family("Grey", Atom.CHAR);
        family("Octet", Atom.OCTET);
        family("Short", Atom.SHORT);
        family("UShort", Atom.USHORT);
        family("Long", Atom.LONG);
        family("ULong", Atom.ULONG);
        family("Float", Atom.FLOAT);
        family("Double", Atom.DOUBLE);
        define("FloatCube4", "FloatSet4", Atom.FLOAT, 4);
        define("Gauss1", "GaussSet1", ComplexType.CFLOAT32, 1);
        define("Gauss1Image", "Gauss1Set", ComplexType.CFLOAT32, 2);
        define("Gauss2", "GaussSet2", ComplexType.CFLOAT64, 1);
        define("Gauss2Image", "Gauss2Set", ComplexType.CFLOAT64, 2);
        define("CInt16Image", "CInt16Set", ComplexType.CINT16, 2);
        define("CInt32Image", "CInt32Set", ComplexType.CINT32, 2);
        return types;
    }

    private void family(String prefix, CellType cellType) {
        define(prefix + "String", prefix + "Set1", cellType, 1);
        define(prefix + "Image", prefix + "Set", cellType, 2);
        define(prefix + "Cube", prefix + "Set3", cellType, 3);
    }

    private void define(String arrayName, String setName, CellType cellType, int dimension) {
        List<ArrayType.Axis> axes = AXES.stream()
                .limit(dimension)
                .map(name -> new ArrayType.Axis(name, Interval.ALL))
                .toList();
        ArrayType array = new ArrayType(arrayName, cellType, axes);
        types = types.withArray(array).withSet(new SetType(setName, array, NullSet.NONE));
    }
}
