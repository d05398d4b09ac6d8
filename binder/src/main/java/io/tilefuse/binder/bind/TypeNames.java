package io.tilefuse.binder.bind;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Suggestions;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.grammar.syntax.TypeName;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Looks up the cell types that statements name. */
public final class TypeNames {
    private TypeNames() {}

    public static CellType resolve(TypeName name, Map<String, StructType> structs) {
        if (name instanceof TypeName.Known known) {
            return known.type();
        }
        TypeName.Named named = (TypeName.Named) name;
        StructType struct = structs.get(named.name());
        if (struct == null) {
            List<String> known = Stream.concat(Stream.of(Atom.values()).map(Atom::toString), structs.keySet().stream())
                    .toList();
            throw ErrorCode.UNKNOWN_TYPE
                    .error("there is no cell type %s", named.name())
                    .advise(Suggestions.forName(named.name(), known))
                    .at(named.position());
        }
        return struct;
    }
}
