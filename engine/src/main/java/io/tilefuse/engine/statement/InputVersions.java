package io.tilefuse.engine.statement;

import io.tilefuse.binder.LazyArray;
import io.tilefuse.binder.contract.Binding;
import io.tilefuse.binder.contract.FromArray;
import io.tilefuse.binder.contract.ViewBinding;
import io.tilefuse.formats.raw.RawCells;
import io.tilefuse.model.array.Tiles;
import io.tilefuse.model.exchange.ArrayOutline;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/**
 * Digests of what a statement reads, by which a later one can tell that it reads the same. Caches have versions too, but
 * theirs are new each time where a file's stamp proves nothing. These then go by what the stamp does show.
 */
final class InputVersions {
    /** Versions count within one database, and another one may have stood behind this address before. */
    private static final UUID EPOCH = UUID.randomUUID();

    private final Evaluator evaluator;
    private final Map<ViewBinding, String> views = new HashMap<>();

    InputVersions(Evaluator evaluator) {
        this.evaluator = evaluator;
    }

    /** Of the arrays in a {@code from} clause. */
    String of(Map<String, FromArray> variables) {
        return digest(EPOCH + stored(variables) + evaluator.files().stamps());
    }

    /** Of the result's shape and type, and the files that {@code decode} has opened by name. */
    String of(LazyArray result) {
        ArrayOutline outline = result.outline();
        return digest(outline.domain() + " " + outline.cellType() + result.nodata() + evaluator.decodedFiles());
    }

    private String stored(Map<String, FromArray> variables) {
        Map<String, String> versions = new TreeMap<>();
        variables.forEach((name, array) ->
                versions.put(name, array instanceof ViewBinding view ? ofView(view) : ofArray((Binding) array)));
        return versions.toString();
    }

    private String ofView(ViewBinding view) {
        String version = views.get(view);
        if (version == null) {
            version = digest(evaluator.snapshot().view(view.name()) + stored(view.variables()));
            views.put(view, version);
        }
        return version;
    }

    private static String ofArray(Binding binding) {
        if (binding.oid().isPresent()) {
            return binding.version() + binding.nulls();
        }
        // Files go by their stamps. What else has no OID is a line of a listing such as RAS_COLLECTIONNAMES.
        return binding.array().asSource().isPresent()
                ? ""
                : HexFormat.of()
                        .formatHex(RawCells.bytes(
                                Tiles.gather(binding.array(), binding.array().domain())));
    }

    private static String digest(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8)).toString();
    }
}
