package io.tilefuse.formats.zarr;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.text.AttributeJson;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.space.Domain;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects the metadata of a group of version 2. */
final class ZarrDocuments {
    /** Zarr for Python reads a bare NaN among the attributes as a number, and a quoted one as text. */
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .disable(JsonWriteFeature.WRITE_NAN_AS_STRINGS)
            .build();

    private final Map<String, String> documents = new LinkedHashMap<>();

    private interface Members {
        void write(JsonGenerator json) throws IOException;
    }

    ZarrDocuments(Map<String, Attribute> attributes) {
        documents.put(".zgroup", object(json -> json.writeNumberField("zarr_format", 2)));
        documents.put(".zattrs", object(json -> AttributeJson.writeMembers(attributes, json)));
    }

    /** The attribute {@code _FillValue} becomes the fill value, which is where xarray and GDAL look for it. */
    void addArray(
            String name,
            String dtype,
            Domain domain,
            Domain chunk,
            List<String> dimensions,
            Map<String, Attribute> attributes,
            String wkt) {
        documents.put(name + "/.zarray", object(json -> {
            json.writeNumberField("zarr_format", 2);
            json.writeFieldName("shape");
            json.writeArray(domain.extents(), 0, domain.dimension());
            json.writeFieldName("chunks");
            json.writeArray(chunk.extents(), 0, chunk.dimension());
            json.writeStringField("dtype", dtype);
            json.writeFieldName("fill_value");
            writeFill(attributes.get(ZarrAttributes.FILL_VALUE), dtype.contains("c"), json);
            json.writeStringField("order", "C");
            json.writeNullField("filters");
            json.writeObjectFieldStart("compressor");
            json.writeStringField("id", "zstd");
            json.writeNumberField("level", ZarrLayout.LEVEL);
            json.writeEndObject();
        }));
        Map<String, Attribute> others = new LinkedHashMap<>(attributes);
        others.keySet().removeAll(List.of(ZarrAttributes.FILL_VALUE, ZarrAttributes.DIMENSIONS, GdalCrs.ATTRIBUTE));
        documents.put(name + "/.zattrs", object(json -> {
            json.writeFieldName(ZarrAttributes.DIMENSIONS);
            json.writeArray(dimensions.toArray(String[]::new), 0, dimensions.size());
            AttributeJson.writeMembers(others, json);
            if (!wkt.isEmpty()) {
                json.writeObjectFieldStart(GdalCrs.ATTRIBUTE);
                json.writeStringField("wkt", wkt);
                json.writeEndObject();
            }
        }));
    }

    /** By key, with the copy of them all that saves a remote reader from asking for each. */
    Map<String, String> consolidated() {
        Map<String, String> all = new LinkedHashMap<>(documents);
        all.put(".zmetadata", object(json -> {
            json.writeNumberField("zarr_consolidated_format", 1);
            json.writeObjectFieldStart("metadata");
            for (Map.Entry<String, String> document : documents.entrySet()) {
                json.writeFieldName(document.getKey());
                json.writeRawValue(document.getValue());
            }
            json.writeEndObject();
        }));
        return all;
    }

    private static void writeFill(@Nullable Attribute fill, boolean complex, JsonGenerator json) throws IOException {
        if (!(fill instanceof Attribute.Values mark)) {
            json.writeNull();
        } else if (complex) {
            json.writeStartArray();
            writeFill(fill, false, json);
            writeFill(fill, false, json);
            json.writeEndArray();
        } else {
            Number number = AttributeJson.number(mark.type(), mark.bits().get(0));
            json.writeObject(
                    mark.type() == Atom.BOOL
                            ? (Object) (number.intValue() != 0)
                            : Double.isFinite(number.doubleValue()) ? number : number.toString());
        }
    }

    private static String object(Members members) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(text)) {
            json.writeStartObject();
            members.write(json);
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }
}
