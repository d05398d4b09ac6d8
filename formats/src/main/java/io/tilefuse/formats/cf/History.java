package io.tilefuse.formats.cf;

import io.tilefuse.api.support.Credentials;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Metadata;
import java.util.LinkedHashMap;
import java.util.Map;

/** The attribute {@code history}, whose lines say what made a file, the latest first. */
public final class History {
    private static final String ATTRIBUTE = "history";

    /** A query may spell out a whole array or a country's border. */
    private static final int MOST_CHARACTERS = 8000;

    private History() {}

    /** The line has no date, so that one query gives the same bytes every time. */
    public static Metadata withQuery(Metadata meaning, String query) {
        String shown = Credentials.hiddenIn(query).strip().replaceAll("[\\p{Cntrl}&&[^\\n\\t]]", " ");
        String line = shown.codePointCount(0, shown.length()) > MOST_CHARACTERS
                ? shown.substring(0, shown.offsetByCodePoints(0, MOST_CHARACTERS)) + " ..."
                : shown;
        Map<String, Attribute> attributes = new LinkedHashMap<>(meaning.attributes());
        attributes.put(
                ATTRIBUTE,
                Attribute.of(("Tilefuse: " + line + "\n" + new Attributes(attributes).text(ATTRIBUTE)).strip()));
        return new Metadata(
                meaning.axes(), meaning.bands(), meaning.crs(), meaning.rotation(), attributes, meaning.nullFill());
    }
}
