package io.tilefuse.formats.tiff;

import io.tilefuse.formats.cells.Packing;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.type.Atom;
import java.io.StringReader;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/**
 * GDAL's own field: XML with items for the file and for each band. GDAL escapes a value before it makes the XML, so
 * values are escaped twice.
 */
final class GdalMetadata {
    static final String COLOR_KEY = "NODATA_VALUES";

    private static final int WHOLE_FILE = -1;
    private static final String UNITS = "units";

    /** Items that describe the stored numbers, and would be wrong for any others. */
    private static final Pattern STORAGE = Pattern.compile(
            "STATISTICS_.*|NODATA_VALUES|AREA_OR_POINT|_FillValue|missing_value|scale_factor|add_offset|valid_(range|min|max)");

    private final Map<Integer, Map<String, Attribute>> items = new HashMap<>();

    /** The items that GDAL acts on, by role and band. */
    private final Map<String, String> roles = new HashMap<>();

    private GdalMetadata() {}

    static GdalMetadata parse(String xml) {
        GdalMetadata metadata = new GdalMetadata();
        if (xml.isBlank()) {
            return metadata;
        }
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        try {
            XMLStreamReader in = factory.createXMLStreamReader(new StringReader(xml.strip()));
            while (in.hasNext()) {
                if (in.next() == XMLStreamConstants.START_ELEMENT
                        && in.getLocalName().equals("Item")) {
                    metadata.add(in);
                }
            }
        } catch (XMLStreamException | NumberFormatException e) {
            throw Directory.damaged("its " + Tag.GDAL_METADATA + " is not the XML that GDAL writes");
        }
        return metadata;
    }

    private void add(XMLStreamReader item) throws XMLStreamException {
        String name = item.getAttributeValue(null, "name");
        String role = item.getAttributeValue(null, "role");
        String domain = item.getAttributeValue(null, "domain");
        String sample = item.getAttributeValue(null, "sample");
        int band = sample == null ? WHOLE_FILE : Integer.parseInt(sample);
        if (name == null || (domain != null && !domain.isEmpty())) {
            return;
        }
        String value = unescape(item.getElementText());
        if (role != null || name.equals(COLOR_KEY)) {
            roles.put(Objects.requireNonNullElse(role, name) + band, value);
        } else if (!STORAGE.matcher(name).matches()) {
            items.computeIfAbsent(band, key -> new LinkedHashMap<>()).put(name, Attribute.of(value));
        }
    }

    Map<String, Attribute> attributes() {
        return items.getOrDefault(WHOLE_FILE, Map.of());
    }

    Band band(int n) {
        Map<String, Attribute> attributes = new LinkedHashMap<>(items.getOrDefault(n, Map.of()));
        role("unittype", n).ifPresent(unit -> attributes.put(UNITS, Attribute.of(unit)));
        return new Band(role("description", n).orElse(""), attributes, OptionalLong.empty());
    }

    /** For each band, its part of the colour of missing pixels, if there is one. */
    List<String> colorKey() {
        return role(COLOR_KEY, WHOLE_FILE)
                .map(key -> List.of(key.strip().split("\\s+")))
                .orElse(List.of());
    }

    List<Optional<Packing>> packings(int bands) {
        return IntStream.range(0, bands)
                .mapToObj(n -> Optional.of(new Packing(
                                role("scale", n).map(NodataText::number).orElse(1.0),
                                role("offset", n).map(NodataText::number).orElse(0.0),
                                Atom.DOUBLE))
                        .filter(packing -> packing.scale() != 1 || packing.offset() != 0))
                .toList();
    }

    private Optional<String> role(String role, int band) {
        return Optional.ofNullable(roles.get(role + band));
    }

    /** The XML for a file's attributes and its bands, or an empty text if there is nothing to say. */
    static String write(Map<String, Attribute> attributes, List<Band> bands) {
        StringBuilder xml = new StringBuilder();
        attributes.forEach((name, value) -> xml.append(item(name, "", value)));
        for (int n = 0; n < bands.size(); n++) {
            Band band = bands.get(n);
            String sample = " sample=\"" + n + "\"";
            if (!band.name().isEmpty()) {
                xml.append(item("DESCRIPTION", sample + " role=\"description\"", Attribute.of(band.name())));
            }
            band.attributes()
                    .forEach((name, value) -> xml.append(
                            name.equals(UNITS)
                                    ? item("UNITTYPE", sample + " role=\"unittype\"", value)
                                    : item(name, sample, value)));
        }
        return xml.isEmpty() ? "" : "<GDALMetadata>\n" + xml + "</GDALMetadata>";
    }

    private static String item(String name, String place, Attribute value) {
        List<String> parts = value instanceof Attribute.Values numbers
                ? numbers.bits().stream()
                        .map(bits -> NodataText.spell(numbers.type(), bits))
                        .toList()
                : ((Attribute.Texts) value).values();
        String text = parts.size() == 1 ? parts.get(0) : "{" + String.join(",", parts) + "}";
        return "  <Item name=\"" + escape(name) + "\"" + place + ">" + escape(escape(text)) + "</Item>\n";
    }

    /** XML has no way to hold most control characters. */
    private static String escape(String text) {
        return text.replaceAll("[\\x00-\\x08\\x0b\\x0c\\x0e-\\x1f\\ufffe\\uffff]", " ")
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }

    private static String unescape(String text) {
        return text.replace("&quot;", "\"")
                .replace("&gt;", ">")
                .replace("&lt;", "<")
                .replace("&amp;", "&");
    }
}
