package io.tilefuse.remote;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.FileAccess;
import io.tilefuse.api.support.Credentials;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A file or a folder of a web server. Its user and its query string also go to what lies in it or beside it. */
final class WebResource implements Resource {
    private static final Pattern PARTS =
            Pattern.compile("(?is)(https?)://(?:([^/?#]*)@)?([^/?#@]*)([^?#]*)(\\?[^#]*)?(?:#.*)?");
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
    private static final int MOST_REDIRECTS = 10;
    private static final int MOST_PORT = 0xffff;

    /** A result, or else where to ask next. */
    private record Step<T>(@Nullable T result, String location) {}

    private final Transport transport;
    private final FileAccess access;
    private final String user;
    private final URI url;

    /** Where redirects last led, so that later ranges save their round trips. */
    private volatile URI target;

    private WebResource(Transport transport, FileAccess access, String user, URI url) {
        this.transport = transport;
        this.access = access;
        this.user = user;
        this.url = url;
        this.target = url;
    }

    static WebResource parse(String text, Transport transport, FileAccess access) {
        Matcher parts = PARTS.matcher(text);
        URI url = withoutUser(parts)
                .orElseThrow(
                        () -> ErrorCode.CONVERSION_FAILED
                                .error("%s is not a URL", Credentials.quoted(text))
                                .advise(
                                        "Write it like https://example.org/data/a.tif. In a password, write / as %2F, ? as %3F and # as %23."));
        return new WebResource(transport, access, Objects.requireNonNullElse(parts.group(2), ""), url);
    }

    private static Optional<URI> withoutUser(Matcher parts) {
        if (!parts.matches()) {
            return Optional.empty();
        }
        try {
            return Optional.of(new URI((parts.group(1) + "://" + parts.group(3)).toLowerCase(Locale.ROOT)
                            + Escapes.illegal(parts.group(4) + Objects.requireNonNullElse(parts.group(5), ""))))
                    .filter(url -> url.getHost() != null && url.getPort() <= MOST_PORT);
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }

    @Override
    public String path() {
        return Escapes.undo(toString());
    }

    @Override
    public boolean endsInSlash() {
        return url.getRawPath().endsWith("/");
    }

    @Override
    public boolean hasCredentials() {
        return !user.isEmpty() || url.getRawQuery() != null;
    }

    @Override
    public String credentialsDigest() {
        return UUID.nameUUIDFromBytes((user + "@" + url.getRawQuery()).getBytes(StandardCharsets.UTF_8))
                .toString();
    }

    @Override
    public boolean isAllowed() {
        return access.allows(url);
    }

    @Override
    public Resource child(String path) {
        return in(toString(), path);
    }

    @Override
    public Resource sibling(String name) {
        String path = url.getRawPath();
        return in(origin(url) + path.substring(0, Math.max(0, path.lastIndexOf('/'))), name);
    }

    private Resource in(String folder, String path) {
        String query = url.getRawQuery() == null ? "" : "?" + url.getRawQuery();
        return new WebResource(transport, access, user, URI.create(folder + "/" + Escapes.inPath(path) + query));
    }

    @Override
    public <T> T get(Map<String, String> headers, HttpReply.Reader<T> reader) {
        Network.requireAllowed(this);
        URI next = target;
        boolean remembered = !next.equals(url);
        for (int hops = 0; hops <= MOST_REDIRECTS; hops++) {
            boolean mayHaveExpired = remembered && hops == 0;
            Step<T> step = transport.get(this, next, withUser(headers, next), reply -> {
                if (mayHaveExpired && hasExpired(reply)) {
                    return new Step<>(null, url.toString());
                }
                return REDIRECTS.contains(reply.status())
                        ? new Step<>(null, reply.header("Location"))
                        : new Step<>(reader.read(reply), "");
            });
            if (step.result != null) {
                target = next;
                return step.result;
            }
            next = step.location.equals(url.toString()) ? url : follow(next, step.location);
        }
        throw ErrorCode.CONVERSION_FAILED.error(
                "cannot read %s: it redirects more than %d times", this, MOST_REDIRECTS);
    }

    /** A redirect often leads to a URL that is signed for some minutes. */
    private static boolean hasExpired(HttpReply reply) {
        return reply.status() >= HttpURLConnection.HTTP_BAD_REQUEST && reply.status() <= HttpURLConnection.HTTP_GONE;
    }

    private Map<String, String> withUser(Map<String, String> headers, URI to) {
        if (user.isEmpty() || !origin(to).equals(origin(url))) {
            return headers;
        }
        String pair = Escapes.undo(Escapes.illegal(user.contains(":") ? user : user + ":"));
        Map<String, String> all = new HashMap<>(headers);
        all.put("Authorization", "Basic " + Base64.getEncoder().encodeToString(pair.getBytes(StandardCharsets.UTF_8)));
        return all;
    }

    private URI follow(URI from, String location) {
        URI to = resolve(from, location)
                .orElseThrow(() ->
                        ErrorCode.CONVERSION_FAILED.error("cannot read %s: it redirects to no HTTP address", this));
        if (from.getScheme().equals("https") && !to.getScheme().equals("https")) {
            throw ErrorCode.FILE_NOT_ALLOWED.error("cannot read %s: it redirects from HTTPS to plain HTTP", this);
        }
        if (!access.allows(to)) {
            throw ErrorCode.FILE_NOT_ALLOWED
                    .error("cannot read %s: it redirects to a URL of %s that is not allowed here", this, origin(to))
                    .advise(Network.HOW_TO_ALLOW);
        }
        return to;
    }

    private static Optional<URI> resolve(URI from, String location) {
        try {
            String whole = PARTS.matcher(location).matches()
                    ? location
                    : from.resolve(new URI(Escapes.illegal(location.replaceFirst("#.*", ""))))
                            .toString();
            return location.isEmpty() ? Optional.empty() : withoutUser(PARTS.matcher(whole));
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }

    private static String origin(URI url) {
        return url.getScheme() + "://" + url.getRawAuthority();
    }

    @Override
    public Optional<List<Listed>> list(String start) {
        return Optional.empty();
    }

    @Override
    public Optional<List<Listed>> listBeside(String start) {
        return Optional.empty();
    }

    @Override
    public String toString() {
        String path = url.getRawPath();
        return origin(url) + (endsInSlash() ? path.substring(0, path.length() - 1) : path);
    }
}
