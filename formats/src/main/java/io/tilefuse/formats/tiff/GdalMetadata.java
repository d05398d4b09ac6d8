package io.tilefuse.formats.tiff;

import io.tilefuse.formats.picture.PictureTags;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Band;
import java.io.StringReader;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/**
 * GDAL's own field: XML with items for the file and for each band. GDAL escapes a value before it makes the XML, so
 * values are escaped twice.
 */
final class GdalMetadata {
    private static final String UNITS = "units";

    private GdalMetadata() {}

    static PictureTags parse(String xml) {
        PictureTags tags = new PictureTags();
        if (xml.isBlank()) {
            return tags;
        }
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        try {
            XMLStreamReader in = factory.createXMLStreamReader(new StringReader(xml.strip()));
            while (in.hasNext()) {
                if (in.next() == XMLStreamConstants.START_ELEMENT
                        && in.getLocalName().equals("Item")) {
                    add(in, tags);
                }
            }
        } catch (XMLStreamException | NumberFormatException e) {
            throw Directory.damaged("its " + Tag.GDAL_METADATA + " is not the XML that GDAL writes");
        }
        return tags;
    }

    private static void add(XMLStreamReader item, PictureTags tags) throws XMLStreamException {
        String name = item.getAttributeValue(null, "name");
        String role = item.getAttributeValue(null, "role");
        String domain = item.getAttributeValue(null, "domain");
        String sample = item.getAttributeValue(null, "sample");
        int band = sample == null ? PictureTags.WHOLE_FILE : Integer.parseInt(sample);
        if (name == null || (domain != null && !domain.isEmpty())) {
            return;
        }
        String value = unescape(item.getElementText());
        if (role == null) {
            tags.addItem(band, name, value);
        }
        Stream.of(PictureTags.Property.values())
                .filter(property -> property.name().equalsIgnoreCase(role))
                .forEach(property -> tags.set(band, property, value));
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
                            switch (name) {
                                case UNITS -> item("UNITTYPE", sample + " role=\"unittype\"", value);
                                case Band.SCALE -> item("SCALE", sample + " role=\"scale\"", value);
                                case Band.OFFSET -> item("OFFSET", sample + " role=\"offset\"", value);
                                default -> item(name, sample, value);
                            }));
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
