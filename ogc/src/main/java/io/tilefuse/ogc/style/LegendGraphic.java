package io.tilefuse.ogc.style;

import io.tilefuse.ogc.ows.OwsException;
import java.util.Base64;

/** The legend that a style came with, in Base64. */
public record LegendGraphic(String text) {
    /** The signatures of the two formats. Anything else could be a page that runs as one of the server's own. */
    private static final String PNG = "iVBORw0KGg";

    private static final String JPEG = "/9j/";

    /** From Base64 or a data URL, perhaps in lines. A plus that was not escaped in a form arrives as a blank. */
    static String normalised(String given) {
        String text = given.substring(given.indexOf(',') + 1).replace(' ', '+').replaceAll("\\s", "");
        try {
            Base64.getDecoder().decode(text);
            if (text.isEmpty() || text.startsWith(PNG) || text.startsWith(JPEG)) {
                return text;
            }
        } catch (IllegalArgumentException wrong) {
            throw OwsException.invalidValue("legendGraphic", "is not Base64");
        }
        throw OwsException.invalidValue("legendGraphic", "must be a PNG or a JPEG");
    }

    public String mediaType() {
        return text.startsWith(JPEG) ? "image/jpeg" : "image/png";
    }

    public byte[] bytes() {
        return Base64.getDecoder().decode(text);
    }
}
