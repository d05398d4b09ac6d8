package io.tilefuse.binder.contract;

import io.tilefuse.model.array.ArraySource;

/** What a variable of the {@code from} clause stands for: an array that has cells, or one that a view computes. */
public sealed interface FromArray permits Binding, ViewBinding {
    /** A text that changes whenever the array may have. */
    String version();

    /** This array, read from sources that are {@linkplain ArraySource#forMaps for maps}. */
    FromArray forMaps();
}
