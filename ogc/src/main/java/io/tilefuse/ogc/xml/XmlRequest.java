package io.tilefuse.ogc.xml;

import io.tilefuse.ogc.ows.OwsException;
import io.tilefuse.ogc.ows.OwsParameters;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns an XML request of WCS or WMTS into the parameters that say the same, so that operations know one form only. */
public final class XmlRequest {
    private final Map<String, List<String>> parameters = new HashMap<>();
    private int extraParameters;

    private XmlRequest() {}

    /** The parameters of the XML in {@code request} or {@code query}, if either holds any. Else the same ones. */
    public static OwsParameters resolve(OwsParameters given) {
        return Stream.of("request", "query")
                .flatMap(name -> given.all(name).stream())
                .filter(XmlRequest::isXml)
                .findFirst()
                .map(xml -> new XmlRequest().read(XmlInput.parse(xml), given))
                .orElse(given);
    }

    private static boolean isXml(String text) {
        return text.startsWith("\uFEFF<") || text.stripLeading().startsWith("<");
    }

    private OwsParameters read(XmlInput root, OwsParameters url) {
        // WCPS 1.0 has a root of its own, whose service and version are not those of WCS.
        boolean isWcps = root.name().equals("ProcessCoveragesRequest");
        put("request", isWcps ? "ProcessCoverages" : root.name());
        for (String name : isWcps ? List.<String>of() : List.of("service", "version")) {
            root.attribute(name).or(() -> url.get(name)).ifPresent(value -> put(name, value));
        }
        root.children().forEach(this::read);
        parameters.computeIfPresent("coverageid", (name, ids) -> List.of(String.join(",", ids)));
        return new OwsParameters(parameters);
    }

    private void read(XmlInput part) {
        String name = part.name().toLowerCase(Locale.ROOT);
        switch (name) {
            case "extension" -> part.children().forEach(this::read);
            case "acceptversions", "acceptformats", "acceptlanguages", "sections" ->
                put(name, list(part, XmlInput::text));
            case "dimensiontrim" ->
                put("subset", subset(part, bound(part.text("TrimLow")) + "," + bound(part.text("TrimHigh"))));
            case "dimensionslice" -> put("subset", subset(part, bound(Optional.of(part.requiredText("SlicePoint")))));
            case "rangesubset" -> put(name, list(part, XmlRequest::bands));
            case "scalebyfactor" -> put("scaleFactor", part.requiredText("scaleFactor"));
            case "scaleaxesbyfactor" -> put("scaleAxes", list(part, axis -> scaled(axis, "scaleFactor")));
            case "scaletosize" -> put("scaleSize", list(part, axis -> scaled(axis, "targetSize")));
            case "scaletoextent" -> put("scaleExtent", list(part, axis -> scaled(axis, "low", "high")));
            case "interpolation" -> put(name, part.text("globalInterpolation").orElseGet(part::text));
            case "extraparameter" -> put(Integer.toString(++extraParameters), part.text());
            case "dimensionnamevalue" -> put(part.attribute("name").orElse(name), part.text());
            case "query" -> put(name, part.text("abstractSyntax").orElseGet(part::text));
            case "gettile" -> part.children().forEach(this::read);
            default -> {
                if (!part.children().isEmpty()) {
                    throw OwsException.invalidRequest("a request has no element %s with others in it", part.name());
                }
                put(name, part.text());
            }
        }
    }

    private void put(String name, String value) {
        parameters.computeIfAbsent(name, first -> new ArrayList<>()).add(value);
    }

    private static String list(XmlInput parent, Function<XmlInput, String> item) {
        return parent.children().stream().map(item).collect(Collectors.joining(","));
    }

    private static String subset(XmlInput subset, String bounds) {
        return subset.requiredText("Dimension") + "(" + bounds + ")";
    }

    /** XML needs no quotes around a date, and a parameter does. */
    private static String bound(Optional<String> written) {
        String text = written.orElse("*");
        return text.matches("\\*|\".*|[-+]?[\\d.]+([eE][-+]?\\d+)?") ? text : '"' + text + '"';
    }

    private static String bands(XmlInput item) {
        return item.children().stream()
                .filter(child -> child.name().equalsIgnoreCase("RangeInterval"))
                .map(range -> range.requiredText("startComponent") + ":" + range.requiredText("endComponent"))
                .findFirst()
                .orElseGet(item::text);
    }

    private static String scaled(XmlInput axis, String... numbers) {
        return Stream.of(numbers)
                .map(axis::requiredText)
                .collect(Collectors.joining(":", axis.requiredText("axis") + "(", ")"));
    }
}
