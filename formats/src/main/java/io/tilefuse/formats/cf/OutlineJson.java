package io.tilefuse.formats.cf;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.formats.npy.Dtype;
import io.tilefuse.formats.raw.RawCells;
import io.tilefuse.formats.request.EncodeRequest;
import io.tilefuse.formats.request.Options;
import io.tilefuse.formats.text.AttributeJson;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.axes.Nodata;
import io.tilefuse.model.exchange.ArrayOutline;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.type.NullSet;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** All of an array but its cells, as the variables of a CF file, in JSON. {@code docs/http.md} lists the members. */
public final class OutlineJson {
    public static final String MEDIA_TYPE = "application/vnd.tilefuse.outline+json";

    private static final long MOST_CORNERS = 4_000_000;

    /** An attribute may be NaN, which Python reads as a number if it is bare. */
    private static final JsonFactory JSON =
            JsonFactory.builder().disable(JsonWriteFeature.WRITE_NAN_AS_STRINGS).build();

    private OutlineJson() {}

    /** The list says for each band how its missing cells are sent. */
    public static String of(String version, ArrayOutline array, List<Optional<Nodata>> nodata) {
        CfLayout layout = layoutOf(array);
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(text)) {
            json.writeStartObject();
            json.writeStringField("version", version);
            writeShared(layout.dimensions(), array.domain(), layout.attributes(), json);
            json.writeBooleanField("struct", array.cellType() instanceof StructType);
            json.writeBooleanField(
                    "named", !array.metadata().bands().get(0).name().isEmpty());
            json.writeArrayFieldStart("coordinates");
            for (CfLayout.Fixed fixed : layout.fixed()) {
                if (!areTooManyCorners(fixed.shape())) {
                    writeCoordinates(fixed, json);
                }
            }
            json.writeEndArray();
            json.writeArrayFieldStart("bands");
            for (int n = 0; n < nodata.size(); n++) {
                writeBand(layout.data().get(n), array.domain(), nodata.get(n), json);
            }
            json.writeEndArray();
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static CfLayout layoutOf(ArrayOutline array) {
        Metadata meaning = array.metadata();
        List<Axis> axes = meaning.axes().stream()
                .map(axis -> axis.role() == Axis.Role.OTHER ? axis : axis.withoutImpliedBounds())
                .toList();
        return CfLayout.of(EncodeRequest.of(
                Options.parse(""),
                new ArrayOutline(array.cellType(), array.domain(), NullSet.NONE, meaning.withAxes(axes), false)));
    }

    /** Those of a curvilinear grid's cells would make its outline five times as large. */
    private static boolean areTooManyCorners(Domain shape) {
        return shape.dimension() == 3 && shape.cells() > MOST_CORNERS;
    }

    private static void writeCoordinates(CfLayout.Fixed fixed, JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeStringField("name", fixed.name());
        writeShared(fixed.dimensions(), fixed.shape(), fixed.attributes(), json);
        if (fixed.numbers().isPresent()) {
            json.writeStringField("dtype", Dtype.spell(fixed.numbers().get().type()));
            json.writeBinaryField(
                    "cells",
                    RawCells.bytes(
                            new Tile(fixed.shape(), List.of(fixed.numbers().get()))));
        } else {
            writeTexts("texts", fixed.texts(), json);
        }
        json.writeEndObject();
    }

    private static void writeBand(CfLayout.Data band, Domain domain, Optional<Nodata> nodata, JsonGenerator json)
            throws IOException {
        CellType sent = nodata.map(Nodata::type).orElse(band.type());
        json.writeStartObject();
        json.writeStringField("name", band.name());
        writeShared(band.dimensions(), domain, band.attributes(), json);
        json.writeStringField("dtype", Dtype.spell(sent));
        if (nodata.isPresent() && sent instanceof Atom integer && !integer.isFloating()) {
            json.writeObjectField(
                    "nodata", AttributeJson.number(integer, nodata.get().marks().get(0)));
        }
        json.writeEndObject();
    }

    private static void writeShared(
            List<String> dimensions, Domain domain, Map<String, Attribute> attributes, JsonGenerator json)
            throws IOException {
        writeTexts("dims", dimensions, json);
        json.writeFieldName("shape");
        json.writeArray(domain.extents(), 0, domain.dimension());
        json.writeObjectFieldStart("attrs");
        AttributeJson.writeMembers(attributes, json);
        json.writeEndObject();
    }

    private static void writeTexts(String member, List<String> texts, JsonGenerator json) throws IOException {
        json.writeFieldName(member);
        json.writeArray(texts.toArray(String[]::new), 0, texts.size());
    }
}
