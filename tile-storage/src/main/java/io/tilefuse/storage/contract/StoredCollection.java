package io.tilefuse.storage.contract;

import io.tilefuse.model.type.SetType;
import java.util.List;

/** One version of a collection. */
public interface StoredCollection {
    String name();

    SetType type();

    /** The arrays in the order of their insertion. Each is fetched when it is asked for. */
    List<StoredArray> arrays();
}
