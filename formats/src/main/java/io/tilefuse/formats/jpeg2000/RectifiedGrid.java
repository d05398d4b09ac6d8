package io.tilefuse.formats.jpeg2000;

import io.tilefuse.formats.picture.PictureTags;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.axes.Rotation;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** The grid of a GMLJP2 document: the centre of the first pixel, and the steps to the next column and the next row. */
final class RectifiedGrid {
    private static final String GRID = "RectifiedGrid";

    private final List<double[]> steps = new ArrayList<>();
    private double[] origin = {};
    private String system = "";

    private RectifiedGrid() {}

    /** Adds what the first grid in a document says, where the tags say nothing yet. */
    static void read(String xml, PictureTags tags) {
        RectifiedGrid grid = new RectifiedGrid();
        try {
            grid.parse(xml);
        } catch (XMLStreamException | NumberFormatException e) {
            throw Jpeg2000Errors.damaged("its GML is malformed");
        }
        if (grid.origin.length < 2
                || grid.steps.size() < 2
                || grid.steps.stream().anyMatch(step -> step.length < 2)) {
            return;
        }
        Optional<Crs> crs = ReferenceSystems.tryParse(grid.system);
        if (tags.transform().isEmpty()) {
            tags.place(grid.corners(grid.isNorthFirst(crs) ? 1 : 0));
        }
        if (!grid.system.isEmpty() && tags.crs().isEmpty()) {
            tags.stateCrs(crs);
        }
    }

    private void parse(String xml) throws XMLStreamException {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        XMLStreamReader reader = factory.createXMLStreamReader(new StringReader(xml));
        boolean inside = false;
        while (reader.hasNext()) {
            int event = reader.next();
            if (event == XMLStreamConstants.END_ELEMENT && reader.getLocalName().equals(GRID)) {
                return;
            }
            if (event == XMLStreamConstants.START_ELEMENT) {
                inside |= reader.getLocalName().equals(GRID);
                if (inside) {
                    take(reader);
                }
            }
        }
    }

    private void take(XMLStreamReader element) throws XMLStreamException {
        if (system.isEmpty()) {
            system = Objects.toString(element.getAttributeValue(null, "srsName"), "");
        }
        switch (element.getLocalName()) {
            case "pos", "coordinates" -> origin = numbers(element);
            case "offsetVector" -> steps.add(numbers(element));
            default -> {}
        }
    }

    private static double[] numbers(XMLStreamReader element) throws XMLStreamException {
        return Stream.of(element.getElementText().strip().split("[\\s,]+", -1))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    /**
     * GML lists coordinates in the order of their system's definition, and not all writers do. An upright grid shows the
     * order, since x is what changes along a row. Of a turned one it is known only for degrees and for UTM.
     */
    private boolean isNorthFirst(Optional<Crs> crs) {
        double[] along = steps.get(0);
        if (along[0] == 0 || along[1] == 0) {
            return along[0] == 0;
        }
        if (crs.filter(ReferenceSystems::isGeographic).isPresent()) {
            return !system.startsWith("EPSG:") && system.contains("EPSG");
        }
        if (system.matches(".*\\D32[67]\\d\\d")) {
            return false;
        }
        throw Jpeg2000Errors.unsupported("a turned grid that only GML places, outside UTM,");
    }

    /** @param x the index of that coordinate */
    private Rotation corners(int x) {
        int y = 1 - x;
        double[] along = steps.get(0);
        double[] down = steps.get(1);
        return new Rotation(
                origin[x] - (along[x] + down[x]) / 2,
                along[x],
                down[x],
                origin[y] - (along[y] + down[y]) / 2,
                along[y],
                down[y]);
    }
}
