package io.tilefuse.storage.contract;

import io.tilefuse.api.type.StructType;
import io.tilefuse.model.type.ArrayType;
import io.tilefuse.model.type.SetType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;

/** One version of the whole database, whose tiles stay readable until it is closed. Thread-safe. */
public interface Snapshot extends AutoCloseable {
    Optional<StructType> structType(String name);

    Optional<ArrayType> arrayType(String name);

    Optional<SetType> setType(String name);

    /** The name of the struct type that an array type was declared over, if it was. */
    Optional<String> structNameOf(ArrayType type);

    Map<String, StructType> structTypes();

    List<ArrayType> arrayTypes();

    List<SetType> setTypes();

    List<String> collectionNames();

    /** The collection of this name, or else an error that suggests another. */
    StoredCollection collection(String name);

    boolean hasCollection(String name);

    /** The text of the query of the view that has this name. */
    Optional<String> view(String name);

    /** The texts of all views' queries, by name. */
    SortedMap<String, String> views();

    /** The styles of a collection's or a view's maps, as a text that is only stored. It is renamed and dropped with them. */
    Optional<String> styles(String name);

    @Override
    void close();
}
