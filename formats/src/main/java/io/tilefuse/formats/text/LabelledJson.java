package io.tilefuse.formats.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.formats.contract.CellSource;
import io.tilefuse.formats.contract.DefaultNames;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Labels;
import io.tilefuse.model.axes.MeshAxes;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.axes.StationPlaces;
import io.tilefuse.model.mesh.Degrees;
import io.tilefuse.model.mesh.MeshOutline;
import io.tilefuse.model.mesh.MeshPart;
import io.tilefuse.model.mesh.MeshWindow;
import io.tilefuse.model.space.Domain;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * JSON in the layout of xarray's {@code DataArray.to_dict}. That has one number in a cell, so several channels become
 * one more axis, the last.
 */
final class LabelledJson {
    private static final JsonFactory JSON = JsonFactory.builder()
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .disable(StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
            .build();

    private final CellType type;
    private final Metadata meaning;
    private final List<Axis> axes;
    private final List<String> names;

    LabelledJson(CellType type, Metadata meaning) {
        this.type = type;
        this.meaning = meaning;
        this.axes = new ArrayList<>(MeshAxes.without(meaning.axes()));
        if (!(type instanceof Atom)) {
            axes.add(Axis.of("band", new Labels(DefaultNames.ofChannels(type, meaning))));
        }
        this.names = new DefaultNames().ofAxes(meaning.withAxes(axes));
    }

    void write(Domain domain, CellSource cells, OutputStream out) throws IOException {
        Band band = type instanceof StructType ? Band.UNKNOWN : meaning.bands().get(0);
        try (JsonGenerator json = JSON.createGenerator(out)) {
            // Were the cells to fail, closing must not make the text look whole.
            json.disable(JsonGenerator.Feature.AUTO_CLOSE_JSON_CONTENT);
            json.writeStartObject();
            writeHead(names, band.attributes(), json);
            json.writeObjectFieldStart("coords");
            for (int n = 0; n < axes.size(); n++) {
                if (axes.get(n).coordinates().isPresent()) {
                    writeAxis(names.get(n), axes.get(n), json);
                }
            }
            for (MeshAxes mesh : MeshAxes.of(meaning.axes()).stream().toList()) {
                writePlaces(mesh, true, json);
                writePlaces(mesh, false, json);
            }
            json.writeEndObject();
            json.writeStringField("name", band.name().isEmpty() ? null : band.name());
            json.writeFieldName("data");
            json.writeRawValue("");
            json.flush();
            writeCells(domain, cells, out);
            json.writeEndObject();
        }
    }

    private void writeCells(Domain domain, CellSource cells, OutputStream out) throws IOException {
        ChannelTexts channels = new ChannelTexts(type, TextStyle.JSON.exact().cells(), new byte[] {','});
        boolean listed = !(type instanceof Atom);
        TextLayout.write(TextStyle.JSON.axes(), domain, cells, out, (run, cell, text) -> {
            if (listed) {
                text.append('[');
            }
            channels.write(run, cell, text);
            if (listed) {
                text.append(']');
            }
        });
    }

    /** The longitudes or the latitudes of a curvilinear grid, row by row, or those of a section in one list. */
    private void writePlaces(MeshAxes mesh, boolean isEast, JsonGenerator json) throws IOException {
        MeshWindow window = mesh.window();
        MeshOutline outline = window.mesh().outline();
        Degrees degrees = window.mesh().read(isEast ? MeshPart.LONGITUDES : MeshPart.LATITUDES);
        List<String> dims = IntStream.of(mesh.y(), mesh.x())
                .filter(n -> n >= 0)
                .mapToObj(names::get)
                .toList();
        DefaultNames taken = new DefaultNames();
        names.forEach(taken::claim);
        json.writeObjectFieldStart(taken.claim(isEast ? outline.longitude() : outline.latitude()));
        writeHead(dims, Map.of("units", Attribute.of(isEast ? Axis.EAST : Axis.NORTH)), json);
        json.writeArrayFieldStart("data");
        for (int row = 0; row < window.rows(); row++) {
            StopSignal.check();
            if (dims.size() == 2) {
                json.writeStartArray();
            }
            for (int column = 0; column < window.columns(); column++) {
                double value = degrees.get(window.cell(row * window.columns() + column));
                if (Double.isNaN(value)) {
                    json.writeNull();
                } else {
                    json.writeNumber(
                            degrees.type() == Atom.FLOAT ? Float.toString((float) value) : Double.toString(value));
                }
            }
            if (dims.size() == 2) {
                json.writeEndArray();
            }
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private static void writeAxis(String name, Axis axis, JsonGenerator json) throws IOException {
        Map<String, Attribute> attributes = StationPlaces.otherAttributes(axis);
        if (!axis.unit().isEmpty()) {
            attributes.put("units", Attribute.of(axis.unit()));
        }
        axis.times()
                .ifPresent(times ->
                        attributes.put("calendar", Attribute.of(times.calendar().toString())));
        json.writeObjectFieldStart(name);
        writeHead(List.of(name), attributes, json);
        json.writeArrayFieldStart("data");
        Coordinates coordinates = axis.coordinates().orElseThrow();
        TextBuffer number = new TextBuffer();
        for (long n = 0; n < coordinates.size(); n++) {
            if (!(coordinates instanceof Numbers numbers)) {
                json.writeString(coordinates.spell(n));
            } else if (Double.isFinite(numbers.get(n))) {
                CoordinateText.write(numbers, n, number);
                json.writeNumber(new String(number.take(), StandardCharsets.US_ASCII));
            } else {
                json.writeNull();
            }
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private static void writeHead(List<String> dims, Map<String, Attribute> attributes, JsonGenerator json)
            throws IOException {
        json.writeFieldName("dims");
        json.writeArray(dims.toArray(String[]::new), 0, dims.size());
        json.writeObjectFieldStart("attrs");
        AttributeJson.writeMembers(attributes, json);
        json.writeEndObject();
    }
}
