package io.tilefuse.api;

import io.tilefuse.api.support.PublicApi;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * What a collection or a view holds. Types and domains are spelled as in rasql, and a text that does not apply is empty.
 *
 * @param axisNames of the collection's type
 * @param fieldNames empty unless the cells are structs
 * @param arrays the first ones, as many as were asked for
 * @param query of a view, and empty for a collection. A list does not run it, so there a view has no type and no arrays
 */
@PublicApi
public record Description(
        String name,
        String setType,
        String cellType,
        List<String> axisNames,
        List<String> fieldNames,
        long arrayCount,
        List<Array> arrays,
        String query) {
    public Description {
        query = Objects.requireNonNullElse(query, ""); // A server that knows no views sends none.
    }

    /**
     * One array.
     *
     * @param crs such as {@code EPSG:4326}, or else PROJ parameters or WKT
     * @param tiling {@code default}, the first word of its clause, {@code files} if the cells lie in files, or {@code view}
     * @param tileExtents of the grid that the tiles mostly follow
     * @param bytes of the cells before compression, without holes
     * @param files how many files a linked array has, and 0 for any other
     * @param overviews how many cells apart those of each stored overview are, such as 8 and 64
     */
    public record Array(
            long oid,
            String domain,
            List<Axis> axes,
            List<Band> bands,
            String crs,
            boolean hasHoles,
            String tiling,
            List<Long> tileExtents,
            long tiles,
            long bytes,
            List<Long> overviews,
            Map<String, String> attributes,
            long files) {}

    /**
     * One axis, whose indices run from {@code lo} to {@code hi}.
     *
     * @param role {@code x} or {@code y} on a map or in a picture
     * @param kind of its coordinates: {@code numbers}, {@code times}, {@code labels}, or {@code curvilinear} if it takes both axes of the map to
     *     tell a place
     * @param step between neighbours if it is always the same, such as {@code -0.25} or {@code 6 hours}
     * @param labels the first thousand
     */
    public record Axis(
            String name,
            long lo,
            long hi,
            String role,
            String kind,
            String first,
            String last,
            String step,
            String unit,
            String calendar,
            List<String> labels) {}

    /** A field of the cells, or all there is of them. Its name is the field's, or else its variable's. */
    public record Band(String name, String type, Map<String, String> attributes) {}
}
