package io.tilefuse.storage.catalog;

import io.tilefuse.api.type.StructType;
import io.tilefuse.model.type.ArrayType;
import io.tilefuse.model.type.SetType;
import java.util.Optional;

/** A named type in the catalog. */
public sealed interface TypeEntry {
    String name();

    /** The named type that this one was declared over, and that cannot be dropped before it. */
    Optional<String> builtOn();

    /** A struct type. */
    record OfStruct(String name, StructType type) implements TypeEntry {
        @Override
        public Optional<String> builtOn() {
            return Optional.empty();
        }
    }

    /** An array type. */
    record OfArray(ArrayType type, Optional<String> builtOn) implements TypeEntry {
        @Override
        public String name() {
            return type.name();
        }
    }

    /** A set type. */
    record OfSet(SetType type) implements TypeEntry {
        @Override
        public String name() {
            return type.name();
        }

        @Override
        public Optional<String> builtOn() {
            return Optional.of(type.arrayType().name());
        }
    }
}
