package io.tilefuse.api;

import io.tilefuse.api.support.PublicApi;

/** Which file counts where several have a cell. Files go by their paths, and a missing cell never wins. */
@PublicApi
public enum Overlap {
    /** They must agree. */
    ERROR,
    FIRST,
    LAST
}
