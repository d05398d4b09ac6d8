package io.tilefuse.ogc.style;

import io.tilefuse.api.support.Credentials;
import io.tilefuse.api.support.Suggestions;
import io.tilefuse.ogc.ows.OwsException;
import io.tilefuse.ogc.ows.OwsParameters;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** What the parameters of a request to add, update or remove a style do to a layer's list. */
public record StyleChange(OwsParameters parameters) {
    private static final String ID = "styleId";
    private static final String WCPS = "wcpsQueryFragment";
    private static final String RASQL = "rasqlTransformFragment";
    private static final String TABLE_TYPE = "colorTableType";
    private static final String TABLE = "colorTableDefinition";
    private static final Pattern NAME = Pattern.compile("[^,\\p{Cntrl}]{1,100}");

    public StyleChange {
        parameters.allowOnly(
                "coverageId", ID, "newStyleId", "abstract", WCPS, RASQL, TABLE_TYPE, TABLE, "default", "legendGraphic");
    }

    public String layer() {
        return parameters.required("coverageId");
    }

    /** Gives the new style. */
    public Style add(List<Style> styles) {
        styles.add(Style.plain(""));
        return set(styles, styles.size() - 1, parameters.required(ID));
    }

    /** A part that the request does not name stays, and an empty one is removed. */
    public Style update(List<Style> styles) {
        return set(styles, placeIn(styles), parameters.get("newStyleId").orElse(parameters.required(ID)));
    }

    public void remove(List<Style> styles) {
        styles.remove(placeIn(styles));
    }

    private int placeIn(List<Style> styles) {
        String id = parameters.required(ID);
        List<String> ids = styles.stream().map(Style::id).toList();
        if (!ids.contains(id)) {
            throw OwsException.of(
                            "StyleNotDefined",
                            "the layer %.100s has no stored style %.100s. %s",
                            layer(),
                            id,
                            Suggestions.forName(id, ids))
                    .in(ID);
        }
        return ids.indexOf(id);
    }

    private Style set(List<Style> styles, int place, String id) {
        if (!NAME.matcher(id).matches() || !id.equals(id.strip())) {
            throw OwsException.invalidValue(ID, "must have 1 to 100 characters, no comma, and no blank at an end");
        }
        Style old = styles.get(place);
        if (!id.equals(old.id()) && styles.stream().anyMatch(other -> other.id().equals(id))) {
            throw OwsException.invalidValue(ID, "names a style that exists already. Update that one, or remove it.");
        }
        Style style = changed(old, id);
        if (style.preferred()) {
            styles.replaceAll(Style::notPreferred);
        }
        styles.set(place, style);
        return style;
    }

    private Style changed(Style old, String id) {
        String wcps = text(WCPS).orElse("");
        String rasql = text(RASQL).orElse("");
        if (!wcps.isEmpty() && !rasql.isEmpty()) {
            throw OwsException.invalidRequest("a style has either a %s or a %s", WCPS, RASQL);
        }
        if (!Credentials.hiddenIn(wcps + rasql).equals(wcps + rasql)) {
            throw OwsException.invalidRequest("a style cannot have a URL with credentials, since none are stored");
        }
        if (text(TABLE).isEmpty()
                && text(TABLE_TYPE).filter(type -> !type.isEmpty()).isPresent()
                && old.table().isEmpty()) {
            parameters.required(TABLE);
        }
        return new Style(
                id,
                text("abstract").orElse(old.description()),
                rasql.isEmpty() ? text(WCPS).orElse(old.wcps()) : "",
                wcps.isEmpty() ? text(RASQL).orElse(old.rasql()) : "",
                text(TABLE_TYPE).orElse(old.tableType()),
                text(TABLE).orElse(old.table()),
                parameters.get("legendGraphic").map(LegendGraphic::normalised).orElse(old.legend()),
                parameters.flag("default").orElse(old.preferred()));
    }

    private Optional<String> text(String name) {
        return parameters.get(name).map(String::strip);
    }
}
