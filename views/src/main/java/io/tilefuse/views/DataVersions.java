package io.tilefuse.views;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.engine.view.ArrayView;
import java.util.UUID;

/** Lets a viewer insist that its labels, tiles and values, which it asks for one by one, are all of the same data. */
final class DataVersions {
    /** Versions count within one database, and a viewer may have seen another at this address before. */
    private final UUID epoch = UUID.randomUUID();

    /** Empty if the data have no version. */
    String of(ArrayView view) {
        return view.dataVersion()
                .map(version -> UUID.nameUUIDFromBytes((epoch + version).getBytes(UTF_8))
                        .toString())
                .orElse("");
    }

    /** Refuses a view whose data are not those that the option {@code version} names. */
    void require(ArrayView view, ViewOptions options) {
        if (options.get("version").filter(wanted -> !wanted.equals(of(view))).isPresent()) {
            throw ErrorCode.CONFLICT
                    .error("the query's data no longer have the version that was asked for")
                    .advise("Ask /view for the present one.");
        }
    }
}
