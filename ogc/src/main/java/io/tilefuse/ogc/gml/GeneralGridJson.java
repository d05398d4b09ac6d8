package io.tilefuse.ogc.gml;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tilefuse.ogc.coverage.CoverageAxis;
import io.tilefuse.ogc.coverage.CoverageBand;
import io.tilefuse.ogc.coverage.CrsNames;
import io.tilefuse.ogc.coverage.GridCoverage;
import io.tilefuse.views.ViewDocument;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.LongStream;

/** A coverage in the JSON of CIS 1.1. */
public final class GeneralGridJson {
    public static final String MEDIA_TYPE = "application/json";

    private static final ObjectMapper JSON = new ObjectMapper();

    private GeneralGridJson() {}

    /** The cells are JSON values with commas between them. Without them, this is a description. */
    public static void write(GridCoverage coverage, Optional<ViewDocument.Content> cells, OutputStream out)
            throws IOException {
        try (JsonGenerator json = JSON.createGenerator(out).disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)) {
            json.writeStartObject();
            json.writeStringField("type", "CoverageByDomainAndRangeType");
            json.writeStringField("id", coverage.id());
            json.writeObjectField("envelope", envelope(coverage));
            json.writeObjectField("domainSet", typed("DomainSetType").set("generalGrid", grid(coverage)));
            json.writeObjectField("rangeType", bands(coverage));
            if (cells.isPresent()) {
                json.writeObjectFieldStart("rangeSet");
                json.writeStringField("type", "RangeSetType");
                json.writeObjectFieldStart("dataBlock");
                json.writeStringField("type", "VDataBlockType");
                json.writeArrayFieldStart("values");
                json.flush();
                cells.get().writeTo(out);
            }
        }
    }

    private static ObjectNode envelope(GridCoverage coverage) {
        return withAxes("EnvelopeByAxisType", CrsNames.url(coverage), coverage, axis -> extent("AxisExtentType", axis));
    }

    private static ObjectNode grid(GridCoverage coverage) {
        ObjectNode grid = withAxes("GeneralGridCoverageType", CrsNames.url(coverage), coverage, GeneralGridJson::axis);
        ObjectNode order = grid.putObject("sequenceRule").put("type", "Linear");
        order.putPOJO("axisOrder", GmlParts.fastestFirst(coverage));
        return grid.set(
                "gridLimits",
                withAxes(
                        "GridLimitsType",
                        GmlParts.indexSystem(coverage),
                        coverage,
                        axis -> typed("IndexAxisType")
                                .put("axisLabel", axis.label())
                                .put("lowerBound", axis.indices().lo())
                                .put("upperBound", axis.indices().hi())));
    }

    private static ObjectNode axis(CoverageAxis axis) {
        if (axis.isRegular()) {
            return extent("RegularAxisType", axis).put("resolution", GmlParts.step(axis));
        }
        List<?> points = axis.labels().isPresent()
                ? axis.labels().get().texts()
                : LongStream.range(0, axis.size())
                        .mapToObj(n -> value(axis, axis.spacing().at(n)))
                        .toList();
        return typed("IrregularAxisType")
                .put("axisLabel", axis.label())
                .put("uomLabel", GmlParts.unit(axis))
                .putPOJO("coordinate", points);
    }

    private static ObjectNode extent(String type, CoverageAxis axis) {
        return typed(type)
                .put("axisLabel", axis.label())
                .put("uomLabel", GmlParts.unit(axis))
                .putPOJO("lowerBound", value(axis, axis.lower()))
                .putPOJO("upperBound", value(axis, axis.upper()));
    }

    private static Object value(CoverageAxis axis, double coordinate) {
        return axis.calendar().isPresent() ? axis.spell(coordinate) : coordinate;
    }

    private static ObjectNode withAxes(
            String type, String system, GridCoverage coverage, Function<CoverageAxis, ObjectNode> each) {
        List<CoverageAxis> axes = coverage.axesInDocumentOrder();
        return typed(type)
                .put("srsName", system)
                .putPOJO("axisLabels", axes.stream().map(CoverageAxis::label).toList())
                .putPOJO("axis", axes.stream().map(each).toList());
    }

    private static ObjectNode bands(GridCoverage coverage) {
        ObjectNode all = typed("DataRecordType");
        ArrayNode fields = all.putArray("field");
        for (CoverageBand band : coverage.bands()) {
            ObjectNode field = typed("QuantityType").put("name", band.name());
            field.set("uom", typed("UnitReference").put("code", GmlParts.unit(band)));
            band.nodata()
                    .ifPresent(nodata -> field.putArray("nilValues")
                            .addObject()
                            .put("reason", GmlParts.UNKNOWN_VALUE)
                            .put("value", nodata));
            fields.add(field);
        }
        return all;
    }

    private static ObjectNode typed(String type) {
        return JSON.createObjectNode().put("type", type);
    }
}
