package io.tilefuse.ogc.style;

/**
 * A way to draw a layer, as it was given. Each text is empty if the style has no such part. The components' names are
 * those of the stored JSON.
 *
 * @param wcps an expression over {@code $c} and {@code $OtherLayer}
 * @param rasql one over {@code $Iterator} and {@code $OtherLayer}
 * @param tableType a {@link ColourTables kind of colour table}
 * @param legend a PNG or a JPEG, in Base64
 */
public record Style(
        String id,
        String description,
        String wcps,
        String rasql,
        String tableType,
        String table,
        String legend,
        boolean preferred) {

    /** One that changes nothing. */
    public static Style plain(String id) {
        return new Style(id, "", "", "", "", "", "", false);
    }

    public boolean hasExpression() {
        return !wcps.isEmpty() || !rasql.isEmpty();
    }

    Style notPreferred() {
        return new Style(id, description, wcps, rasql, tableType, table, legend, false);
    }
}
