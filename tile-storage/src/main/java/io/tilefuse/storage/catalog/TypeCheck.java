package io.tilefuse.storage.catalog;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.type.ArrayType;
import io.tilefuse.model.type.SetType;
import java.util.stream.Collectors;

/** Whether cells fit the declared type of a collection. Nothing is ever cast or moved to make them fit. */
public final class TypeCheck {
    private TypeCheck() {}

    public static void checkInsert(String collection, ArrayType type, CellType cellType, Domain domain) {
        if (!type.cellType().matches(cellType)) {
            boolean castable = !(type.cellType() instanceof StructType) && !(cellType instanceof StructType);
            throw ErrorCode.DOES_NOT_FIT_COLLECTION
                    .error("%s holds cells of type %s, but the array's are %s", collection, type.cellType(), cellType)
                    .advise(
                            castable
                                    ? "Cast the array with (" + type.cellType() + "), or use a collection of its type."
                                    : "Give the array the same bands, or use a collection of its type.");
        }
        checkDomain(ErrorCode.DOES_NOT_FIT_COLLECTION, type, domain);
    }

    public static void checkUpdate(ArrayType type, Domain region) {
        checkDomain(ErrorCode.UPDATE_BOUNDS, type, region);
    }

    static void checkAlter(String collection, SetType from, SetType to) {
        ArrayType old = from.arrayType();
        ArrayType wanted = to.arrayType();
        if (!old.cellType().matches(wanted.cellType())
                || old.axes().size() != wanted.axes().size()) {
            throw ErrorCode.DOES_NOT_FIT_COLLECTION
                    .error("%s holds %s, but %s is for %s", collection, describe(old), to.name(), describe(wanted))
                    .advise("Choose a set type with the same cell type and dimension.");
        }
    }

    private static void checkDomain(ErrorCode code, ArrayType type, Domain domain) {
        if (domain.dimension() != type.axes().size()) {
            throw code.error(
                            "the type %s is for %d-D arrays, but %s is %d-D",
                            type.name(), type.axes().size(), domain, domain.dimension())
                    .advise("Give the cells one coordinate on each of the axes " + String.join(", ", type.axisNames())
                            + ".");
        }
        if (!type.admits(domain)) {
            String bounds = type.axes().stream()
                    .map(axis -> axis.bounds().toString())
                    .collect(Collectors.joining(",", "[", "]"));
            throw code.error("%s is not within the bounds %s of the type %s", domain, bounds, type.name())
                    .advise("Trim or shift the cells, or use a type with wider bounds.");
        }
    }

    private static String describe(ArrayType type) {
        return type.axes().size() + "-D arrays of " + type.cellType();
    }

    /** Refuses to write cells to a linked collection. */
    public static void checkNotLinked(String collection, boolean linked) {
        if (linked) {
            throw ErrorCode.READ_ONLY_FILES
                    .error("%s is linked to files, so its cells cannot be changed", collection)
                    .advise(
                            "Add files with rasql import --link. For a copy that can be updated, write: select c into copy from "
                                    + collection + " as c");
        }
    }
}
