package io.tilefuse.ogc.layer;

import io.tilefuse.ogc.ows.OwsException;
import io.tilefuse.ogc.ows.OwsRequest;
import io.tilefuse.ogc.style.ColourTables;
import io.tilefuse.ogc.style.Style;
import io.tilefuse.ogc.style.StyleChange;
import java.util.ArrayList;
import java.util.List;

/** Adds, updates and removes stored styles. Whoever calls has seen to it that the user may write. */
public record StyleOperations(Layers layers) {
    /** Changes a layer's list, and gives the style that is new in it. */
    private interface Edit {
        Style of(List<Style> styles);
    }

    public void run(String action, OwsRequest request) {
        if (!request.files().isEmpty()) {
            throw OwsException.invalidRequest("a style's parts are text, not files. With curl, write -F 'name=<file'.");
        }
        StyleChange change = new StyleChange(request.parameters());
        switch (action) {
            case "add" -> set(request, change.layer(), change::add);
            case "update" -> set(request, change.layer(), change::update);
            case "remove" -> layers.styles().edit(change.layer(), change::remove);
            default ->
                throw OwsException.of(
                        "OperationNotSupported", "a style's address ends in add, update or remove, not %.40s", action);
        }
    }

    /** The style is tried first, since a faulty one would fail in the maps of others. */
    private void set(OwsRequest request, String name, Edit edit) {
        layers.openCells(request, name).close();
        Style style = edit.of(new ArrayList<>(layers.styles().of(name)));
        try (StyledLayer styled = layers.open(request, name, style)) {
            if (ColourTables.of(style).isPresent() && styled.layer().fields().size() > 1) {
                throw OwsException.invalidRequest(
                        "a colour table colours one band, and here are %s. Pick one with an expression, such as $c.%s.",
                        String.join(", ", styled.layer().fields()),
                        styled.layer().fields().get(0));
            }
        }
        layers.styles().edit(name, edit::of);
    }
}
