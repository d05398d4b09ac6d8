package io.tilefuse.remote;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/** The percent escapes of URLs. The JDK's coders are for forms, where a plus is a blank. */
final class Escapes {
    private static final Pattern ILLEGAL = Pattern.compile("[^\\w\\-.~:/?@!$&'()*+,;=%]+|%(?!\\p{XDigit}{2})");

    private Escapes() {}

    /** Leaves only letters, digits and {@code -._~}, as S3's signatures demand. */
    static String all(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace("*", "%2A")
                .replace("%7E", "~");
    }

    static String inPath(String path) {
        return all(path).replace("%2F", "/");
    }

    /** Escapes only what cannot stand in a URL, as a browser does with what is typed. */
    static String illegal(String text) {
        return ILLEGAL.matcher(text).replaceAll(found -> all(found.group()));
    }

    static String undo(String text) {
        return URLDecoder.decode(text.replace("+", "%2B"), StandardCharsets.UTF_8);
    }
}
