package io.tilefuse.api.support;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps the secrets that a URL may hold, its user info and its query string, out of what is shown or stored. */
@Internal
public final class Credentials {
    /** In quotes a URL reaches to the closing quote, blanks and all. Elsewhere it ends at a blank. */
    private static final Pattern URL =
            Pattern.compile("(?i)(?<=\")(?:https?|s3)://[^\"\\n]*|(?<=')(?:https?|s3)://[^'\\n]*|(?:https?|s3)://\\S*");

    private Credentials() {}

    /** The text with a star for each secret character, so that places in it stay right. */
    public static String hiddenIn(String text) {
        return text.contains("://") ? URL.matcher(text).replaceAll(Credentials::hide) : text;
    }

    private static String hide(MatchResult match) {
        String url = match.group();
        int start = url.indexOf("://") + 3;
        // In a bucket a question mark is a wildcard.
        int query = url.regionMatches(true, 0, "s3", 0, 2) ? -1 : url.indexOf('?');
        int userEnd = userEnd(url, start);
        StringBuilder shown = new StringBuilder(url.substring(0, start));
        for (int at = start; at < url.length(); at = url.offsetByCodePoints(at, 1)) {
            shown.appendCodePoint(at < userEnd || (query >= 0 && at > query) ? '*' : url.codePointAt(at));
        }
        return Matcher.quoteReplacement(shown.toString());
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
