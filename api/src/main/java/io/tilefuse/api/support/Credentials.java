package io.tilefuse.api.support;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps the secrets that a URL may hold, its user info and its query string, out of what is shown or stored. */
@Internal
public final class Credentials {
    /**
     * In quotes a URL reaches to the closing quote, blanks and all. Elsewhere it ends at a blank, and JDBC's are left
     * to those who parse them.
     */
    private static final Pattern URL = Pattern.compile(
            "(?i)(?<=\") *+[^\"'\\s]*?://[^\"\\n]*|(?<=') *+[^\"'\\s]*?://[^'\\n]*|(?:s3)?(?<!jdbc:\\w{1,16})://\\S*");

    private Credentials() {}

    /** The text with a star for each secret character, so that places in it stay right. */
    public static String hiddenIn(String text) {
        return text.contains("://")
                ? URL.matcher(text).replaceAll(url -> Matcher.quoteReplacement(hide(url.group())))
                : text;
    }

    /** One name in quotes. A URL in it reaches to its end, whatever blanks or quotes it has. */
    public static String quoted(String name) {
        return '"' + (name.contains("://") ? hide(name) : name) + '"';
    }

    private static String hide(String url) {
        int start = url.indexOf("://") + 3;
        // In a bucket a question mark is a wildcard.
        int query = url.regionMatches(true, start - "s3://".length(), "s3", 0, 2) ? -1 : url.indexOf('?', start);
        int userEnd = userEnd(url, start);
        StringBuilder shown = new StringBuilder(url.substring(0, start));
        for (int at = start; at < url.length(); at = url.offsetByCodePoints(at, 1)) {
            shown.appendCodePoint(at < userEnd || (query >= 0 && at > query) ? '*' : url.codePointAt(at));
        }
        return shown.toString();
    }

    /** A password is often pasted with its slashes unescaped. Then what seems to be a port is no number. */
    private static int userEnd(String url, int start) {
        int slash = url.indexOf('/', start);
        String authority = url.substring(start, slash < 0 ? url.length() : slash);
        if (authority.matches("([^:@]*|\\[[^@]*])(:\\d*[:,.)]?)?")) {
            return -1;
        }
        int end = url.lastIndexOf('@', authority.contains("@") ? start + authority.length() : url.length());
        return end < 0 && slash < 0 ? url.length() : end;
    }
}
