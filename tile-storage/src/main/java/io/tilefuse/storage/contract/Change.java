package io.tilefuse.storage.contract;

import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.model.array.ArraySource;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Relocation;
import io.tilefuse.model.tile.Layout;
import io.tilefuse.model.type.ArrayType;
import io.tilefuse.model.type.SetType;
import io.tilefuse.storage.catalog.LinkSummary;
import io.tilefuse.storage.link.LinkedFile;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Steps that take effect together or not at all. Each step sees the ones before it. Closing a change that was not
 * committed leaves no trace. One thread at a time may use it.
 */
public interface Change extends AutoCloseable {
    /** The version that this change started from. It is closed with the change. */
    Snapshot base();

    void createStructType(String name, StructType type);

    void createArrayType(ArrayType type);

    void createSetType(SetType type);

    void dropType(String name);

    /** Sets or removes an entry of the registry. */
    void register(String key, Optional<String> value);

    void createCollection(String name, String setType);

    void dropCollection(String name);

    void alterCollection(String name, String setType);

    void renameCollection(String from, String to);

    /** Views and collections share their names. The text of the query is only stored. */
    void createView(String name, String query);

    void dropView(String name);

    /** Sets or removes {@link Snapshot#styles}. */
    void setStyles(String name, Optional<String> styles);

    /** The type that a collection has by now. */
    SetType typeOf(String collection);

    ArrayWriter insert(String collection, CellType cellType, Domain domain, Layout layout);

    /** Writes a region, to which the domain grows. The array's earlier writers must have finished. */
    ArrayWriter update(StoredArray array, Domain region);

    ArrayWriter retile(StoredArray array, Layout layout);

    /** Moves and drops cells without rewriting most tiles, and gives the array as it is then. New places are holes. */
    StoredArray relocate(StoredArray array, Relocation relocation, Metadata metadata);

    /**
     * Makes a linked array, or gives one other files.
     *
     * @param earlier the linked array that this becomes the next version of, if any
     * @param outline gives the cell type, the domain, the grid and the metadata. No cell of it is read
     * @param files all that it is to have
     */
    StoredArray link(
            String collection,
            Optional<StoredArray> earlier,
            ArraySource outline,
            LinkSummary summary,
            List<LinkedFile> files);

    /** Sets an array's {@link StoredArray#importOptions}. Its writers must have finished. */
    void remember(StoredArray array, Map<String, String> importOptions);

    /** Removes the array, unless this change has removed it already. */
    void delete(StoredArray array);

    /** Adds every step to the change's {@link io.tilefuse.storage.Transaction}, and commits that if it has no other. All writers must have finished. */
    void commit();

    @Override
    void close();
}
