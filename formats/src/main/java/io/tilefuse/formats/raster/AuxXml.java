package io.tilefuse.formats.raster;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.formats.picture.Palette;
import io.tilefuse.formats.picture.PictureTags;
import io.tilefuse.formats.picture.PictureTags.Extra;
import io.tilefuse.formats.picture.PictureTags.Property;
import io.tilefuse.formats.tiff.NodataText;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.model.axes.Rotation;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** The {@code .aux.xml} in which GDAL, QGIS and ArcGIS keep what they cannot or may not write into a picture. */
final class AuxXml {
    private static final int MOST_DEPTH = 64;
    private static final String BAND = "PAMRasterBand";

    private final XMLStreamReader in;
    private final PictureTags tags = new PictureTags();
    private Optional<String> esriCrs = Optional.empty();

    /** Reads the element at which the reader stands, up to its end. */
    private interface ElementReader {
        void read(String name) throws XMLStreamException;
    }

    private AuxXml(XMLStreamReader in) {
        this.in = in;
    }

    static PictureTags parse(String xml) {
        if (xml.isBlank()) {
            throw invalid("it is empty");
        }
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
        factory.setProperty("jdk.xml.maxElementDepth", MOST_DEPTH);
        try {
            return new AuxXml(factory.createXMLStreamReader(new StringReader(xml.strip()))).document();
        } catch (XMLStreamException e) {
            throw invalid("its XML is broken, or uses entities"
                    + (e.getLocation() == null
                            ? ""
                            : ", at line " + e.getLocation().getLineNumber()));
        }
    }

    private PictureTags document() throws XMLStreamException {
        children(root -> {
            switch (root) {
                case "PAMDataset" -> children(this::ofDataset);
                case "GeodataXform" -> children(this::ofEsriTransform);
                default -> throw invalid("it starts with <%.50s>".formatted(root));
            }
        });
        if (!tags.statesCrs()) {
            esriCrs.ifPresent(wkt -> tags.stateCrs(ReferenceSystems.tryParse(wkt)));
        }
        return tags;
    }

    private void ofDataset(String element) throws XMLStreamException {
        switch (element) {
            case "SRS" -> text().ifPresent(crs -> tags.stateCrs(ReferenceSystems.tryParse(crs)));
            case "GeoTransform" -> tags.place(transform(in.getElementText()));
            case "GCPList" -> omit(Extra.CONTROL_POINTS);
            case "Metadata" -> metadata(PictureTags.WHOLE_FILE);
            case BAND -> {
                if (!attribute("band").matches("[1-9]\\d{0,8}")) {
                    throw invalid("a " + BAND + " has no number");
                }
                int band = Integer.parseInt(attribute("band")) - 1;
                children(name -> ofBand(band, name));
                // A scale and an offset replace the picture's own as a pair.
                if (tags.get(band, Property.SCALE)
                        .or(() -> tags.get(band, Property.OFFSET))
                        .isPresent()) {
                    tags.set(
                            band, Property.SCALE, tags.get(band, Property.SCALE).orElse("1"));
                    tags.set(
                            band,
                            Property.OFFSET,
                            tags.get(band, Property.OFFSET).orElse("0"));
                }
            }
            default -> skip();
        }
    }

    private void ofBand(int band, String element) throws XMLStreamException {
        switch (element) {
            case "NoDataValue" -> number(band, Property.NODATA);
            case "Scale" -> number(band, Property.SCALE);
            case "Offset" -> number(band, Property.OFFSET);
            case "UnitType", "Description", "ColorInterp" ->
                text().ifPresent(value -> tags.set(band, Property.valueOf(element.toUpperCase(Locale.ROOT)), value));
            case "ColorTable" -> colorTable(band);
            case "CategoryNames", "GDALRasterAttributeTable" -> omit(Extra.CLASS_NAMES);
            case "Metadata" -> metadata(band);
            default -> skip();
        }
    }

    private void colorTable(int band) throws XMLStreamException {
        List<List<Integer>> colors = new ArrayList<>();
        children(entry -> {
            colors.add(List.of(level("c1", 0), level("c2", 0), level("c3", 0), level("c4", 255)));
            skip();
        });
        Palette.attach(colors, tags, band);
    }

    private int level(String name, int otherwise) {
        return attribute(name).isEmpty()
                ? otherwise
                : (int) Math.max(0, Math.min(255, NodataText.number(attribute(name))));
    }

    private void metadata(int band) throws XMLStreamException {
        switch (attribute("domain")) {
            case "" ->
                children(item -> {
                    String key = attribute("key");
                    if (key.isEmpty()) {
                        skip();
                    } else {
                        tags.addItem(band, key, in.getElementText());
                    }
                });
            case "RPC" -> omit(Extra.RATIONAL_POLYNOMIALS);
            case "xml:ESRI" -> children(this::ofEsriTransform);
            default -> skip();
        }
    }

    /** ArcGIS has its own place for the CRS, and for the points by which a picture was georeferenced. */
    private void ofEsriTransform(String element) throws XMLStreamException {
        switch (element) {
            case "GeodataXform", "SpatialReference" -> children(this::ofEsriTransform);
            case "WKT" -> esriCrs = text();
            case "SourceGCPs" -> omit(Extra.CONTROL_POINTS);
            default -> skip();
        }
    }

    private void number(int band, Property property) throws XMLStreamException {
        text().ifPresent(value -> {
            NodataText.number(value);
            tags.set(band, property, value);
        });
    }

    private static Rotation transform(String text) {
        double[] v =
                Stream.of(text.split(",", 7)).mapToDouble(NodataText::number).toArray();
        if (v.length != 6) {
            throw invalid("its GeoTransform is not six numbers");
        }
        return new Rotation(v[0], v[1], v[2], v[3], v[4], v[5]);
    }

    private void children(ElementReader reader) throws XMLStreamException {
        for (int event = in.next();
                event != XMLStreamConstants.END_ELEMENT && event != XMLStreamConstants.END_DOCUMENT;
                event = in.next()) {
            if (event == XMLStreamConstants.START_ELEMENT) {
                reader.read(in.getLocalName());
            }
        }
    }

    private void skip() throws XMLStreamException {
        children(name -> skip());
    }

    private void omit(Extra extra) throws XMLStreamException {
        tags.add(extra);
        skip();
    }

    private Optional<String> text() throws XMLStreamException {
        return Optional.of(in.getElementText().strip()).filter(text -> !text.isEmpty());
    }

    private String attribute(String name) {
        return Objects.requireNonNullElse(in.getAttributeValue(null, name), "");
    }

    private static RasqlException invalid(String cause) {
        return ErrorCode.CONVERSION_FAILED
                .error("this is not an .aux.xml as GDAL writes it: %s", cause)
                .advise("Mend it, or remove it.");
    }
}
