package io.tilefuse.api;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A URL in the form in which it is compared: parsed, and with its path decoded.
 *
 * @param origin the scheme, host and port, or the bucket
 * @param parts of the path
 */
record UrlPrefix(String origin, List<String> parts) {
    private static final Map<String, Integer> PORTS = Map.of("http", 80, "https", 443);

    /**
     * What some server takes for a step upwards: dots that are escaped once or twice, that stand between backslashes,
     * or that are followed by a parameter, a blank or a control character.
     */
    private static final Pattern UPWARDS = Pattern.compile(
            "(?i)(?:[/\\\\]|%(?:25)*(?:2f|5c))(?:\\.|%(?:25)*2e){2}(?:$|[/\\\\;%\\x00-\\x20])|\\x{fffd}");

    static UrlPrefix parse(String text) {
        try {
            URI url = new URI(text.replace(" ", "%20"));
            if (url.getRawUserInfo() == null && url.getRawQuery() == null && url.getRawFragment() == null) {
                return of(url).orElseThrow(UrlPrefix::malformed);
            }
        } catch (URISyntaxException e) {
            throw malformed();
        }
        throw malformed();
    }

    /** The text is not quoted, since it may hold a password. */
    private static IllegalArgumentException malformed() {
        return new IllegalArgumentException(
                "a prefix of URLs looks like https://example.org/data or s3://bucket/scenes,"
                        + " with no user, query string or .. in it");
    }

    /** Nothing for a URL that might mean another place than it seems to. */
    static Optional<UrlPrefix> of(URI url) {
        String scheme = String.valueOf(url.getScheme()).toLowerCase(Locale.ROOT);
        String path = url.getPath();
        if (path == null || UPWARDS.matcher(path).find()) {
            return Optional.empty();
        }
        // An escaped slash parts nothing.
        List<String> parts = Stream.of(url.getRawPath().split("/"))
                .skip(1)
                .map(part -> URI.create("/" + part).getPath())
                .toList();
        if (scheme.equals("s3")) {
            return Optional.ofNullable(url.getRawAuthority()).map(bucket -> new UrlPrefix("s3://" + bucket, parts));
        }
        Integer usualPort = PORTS.get(scheme);
        if (usualPort == null || url.getHost() == null) {
            return Optional.empty();
        }
        int port = url.getPort() < 0 ? usualPort : url.getPort();
        return Optional.of(new UrlPrefix(scheme + "://" + url.getHost().toLowerCase(Locale.ROOT) + ":" + port, parts));
    }

    boolean covers(UrlPrefix url) {
        return origin.equals(url.origin)
                && parts.size() <= url.parts.size()
                && parts.equals(url.parts.subList(0, parts.size()));
    }
}
