package io.tilefuse.views;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.engine.view.ArrayView;
import io.tilefuse.model.exchange.ArrayOutline;
import java.util.UUID;
import java.util.stream.Collectors;

/** Lets a viewer insist that its labels, tiles and values, which it asks for one by one, are all of the same data. */
final class DataVersions {
    private DataVersions() {}

    static String of(ArrayView view) {
        return UUID.nameUUIDFromBytes((view.dataVersion() + place(view.outline())).getBytes(UTF_8))
                .toString();
    }

    /** A viewer may change a number in its query and keep its labels, but not if that moves the cells. */
    private static String place(ArrayOutline array) {
        return array.domain()
                + array.metadata().axes().stream()
                        .flatMap(axis -> axis.coordinates().stream())
                        .map(all -> all.spell(0) + " " + all.spell(all.size() - 1))
                        .collect(Collectors.joining(" "));
    }

    /** Refuses a view whose data are not those that the option {@code version} names. */
    static void require(ArrayView view, ViewOptions options) {
        if (options.get("version").filter(wanted -> !wanted.equals(of(view))).isPresent()) {
            throw ErrorCode.CONFLICT
                    .error("the query's data no longer have the version that was asked for")
                    .advise("Ask /view for the present one.");
        }
    }
}
