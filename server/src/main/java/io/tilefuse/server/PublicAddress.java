package io.tilefuse.server;

import io.javalin.http.Context;
import java.net.URI;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The URL by which a client reaches this server, for documents that link to it. Anyone can send a proxy's headers, so
 * they can name only a host that the operator has named, and can turn HTTPS on but not off.
 */
record PublicAddress(ServerSettings settings) {
    private static final Pattern AUTHORITY = Pattern.compile("([a-z0-9_.-]{1,253}|\\[[0-9a-f:.]{2,45}])(:\\d{1,5})?");
    private static final Pattern PATH = Pattern.compile("(/[\\w~-][\\w.~-]{0,99}){0,10}/?");

    /** Checks an operator's URL, and takes any slash off its end. */
    static URI parse(String url) {
        Matcher parts = Pattern.compile("https?://([^/]*)(.*)").matcher(url);
        if (!parts.matches()
                || !AUTHORITY.matcher(parts.group(1).toLowerCase(Locale.ROOT)).matches()
                || !PATH.matcher(parts.group(2)).matches()) {
            throw new IllegalArgumentException(
                    url
                            + " is not a public URL. Give a scheme, a host and perhaps a path, such as https://example.org/maps.");
        }
        return URI.create(url.replaceFirst("/$", ""));
    }

    /** It has no slash at its end. */
    String of(Context context) {
        if (settings.publicUrl().isPresent()) {
            return settings.publicUrl().get().toString();
        }
        boolean secure = context.req().isSecure()
                || forwarded(context, "Proto").filter("https"::equalsIgnoreCase).isPresent();
        String own = Objects.requireNonNullElseGet(
                context.host(), () -> context.req().getServerName() + ":" + context.port());
        String host = forwarded(context, "Host").filter(this::isNamed).orElse(own);
        String prefix =
                forwarded(context, "Prefix").filter(PATH.asMatchPredicate()).orElse("");
        return (secure ? "https://" : "http://") + host + prefix.replaceFirst("/$", "");
    }

    private boolean isNamed(String authority) {
        Matcher parts = AUTHORITY.matcher(authority.toLowerCase(Locale.ROOT));
        return parts.matches() && settings.allowedHosts().contains(parts.group(1));
    }

    /** What the proxy nearest to the client says, in RFC 7239's header or in the customary one. */
    private static Optional<String> forwarded(Context context, String field) {
        Matcher pair =
                Pattern.compile("(?i)(?:^|;) *" + field + "=\"?([^\";]*)").matcher(first(context.header("Forwarded")));
        return Optional.of(pair.find() ? pair.group(1) : first(context.header("X-Forwarded-" + field)))
                .filter(value -> !value.isEmpty());
    }

    private static String first(@Nullable String list) {
        return list == null ? "" : list.split(",", 2)[0].strip();
    }
}
