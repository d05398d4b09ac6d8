package io.tilefuse.server;

import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import io.tilefuse.server.endpoints.ConsoleFiles;
import io.tilefuse.server.http.Exchange;
import io.tilefuse.server.http.Refusal;
import java.net.URI;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Keeps out web pages of other origins. Neither loopback nor a password does: any page open in a user's browser can post
 * a form here, with the password that the browser remembers, or point a name of its own at this server and then read
 * the answers too.
 */
final class OriginGuard {
    // Names are compared and never resolved, since whoever owns a name decides what it resolves to.
    private static final Pattern LOOPBACK_NAME = Pattern.compile("localhost|127(\\.\\d{1,3}){3}|\\[::1]");
    private static final Pattern ADDRESS = Pattern.compile("\\d{1,3}(\\.\\d{1,3}){3}|\\[[0-9a-f:.]+]");
    private static final Pattern ORIGIN = Pattern.compile("https?://([a-z0-9_.-]+|\\[[0-9a-f:]+])(:\\d+)?");

    private final ServerSettings settings;

    OriginGuard(ServerSettings settings) {
        this.settings = settings;
    }

    /** A site's URL as browsers spell it in the Origin header. */
    static String originOf(String url) {
        String origin = url.toLowerCase(Locale.ROOT).replaceFirst("/$", "");
        if (!ORIGIN.matcher(origin).matches()) {
            throw new IllegalArgumentException(
                    url
                            + " is not an origin. Give a scheme, a host and perhaps a port, such as https://maps.example or http://localhost:8080.");
        }
        return origin.replaceFirst(origin.startsWith("https") ? ":443$" : ":80$", "");
    }

    /** Returns the origin of the page that sent the request, if that is a foreign one that may read. */
    Optional<String> check(Context context) {
        // Over TLS the browser has checked the name against the certificate.
        if (!context.req().isSecure() && !goesBy(context.req().getServerName().toLowerCase(Locale.ROOT))) {
            throw new Refusal(
                    HttpStatus.FORBIDDEN,
                    "this server does not go by the name in the Host header. Use its address, or start it with --allow-host NAME.");
        }
        // Links to shared views are followed from other sites. The page holds no data, and refuses to be framed.
        if (context.path().equals(ConsoleFiles.PAGE)) {
            return Optional.empty();
        }
        if (!settings.allowedOrigins().isEmpty()) {
            context.header(Header.VARY, Header.ORIGIN);
        }
        Optional<String> page = pageOrigin(context);
        String site = context.header("Sec-Fetch-Site");
        // "none" is an address that the user typed.
        boolean ownSite = site == null || site.equals("same-origin") || site.equals("none");
        if (ownSite && (page.isEmpty() || isOwn(page.get(), context))) {
            return Optional.empty();
        }
        if (page.isEmpty() || !settings.allowedOrigins().contains(page.get())) {
            throw new Refusal(
                    HttpStatus.FORBIDDEN,
                    "web pages of other origins may not use this server, unless --allow-origin names them");
        }
        context.header(Header.ACCESS_CONTROL_ALLOW_ORIGIN, page.get());
        context.header(Header.ACCESS_CONTROL_EXPOSE_HEADERS, "*");
        return page;
    }

    /** Answers the question that a browser asks before it lets a foreign page send credentials or cancel a query. */
    static void answerPreflight(Exchange exchange) {
        exchange.reply().header(Header.ACCESS_CONTROL_ALLOW_METHODS, "GET, POST, DELETE");
        exchange.reply().header(Header.ACCESS_CONTROL_ALLOW_HEADERS, "Authorization, Content-Type, Accept, Range");
        exchange.reply().header(Header.ACCESS_CONTROL_MAX_AGE, "3600");
    }

    private boolean goesBy(String name) {
        return LOOPBACK_NAME.matcher(name).matches()
                || name.equalsIgnoreCase(settings.address().getHostString())
                || settings.allowedHosts().contains(name)
                || settings.publicUrl()
                        .map(URI::getHost)
                        .filter(name::equalsIgnoreCase)
                        .isPresent()
                || (!settings.isLoopback() && ADDRESS.matcher(name).matches());
    }

    /** A browser sends no Origin for an image, such as a map's tile. A page can hide its Referer, but not forge it. */
    private static Optional<String> pageOrigin(Context context) {
        return Optional.ofNullable(context.header(Header.ORIGIN))
                .or(() -> Optional.ofNullable(context.header(Header.REFERER)).map(OriginGuard::withoutPath))
                .map(origin -> origin.toLowerCase(Locale.ROOT));
    }

    private static String withoutPath(String url) {
        int path = url.indexOf('/', url.indexOf("//") + 2);
        return path < 0 ? url : url.substring(0, path);
    }

    /** A proxy may have taken the TLS off a request, but none puts it on. */
    private static boolean isOwn(String origin, Context context) {
        String host = context.header(Header.HOST);
        return origin.equalsIgnoreCase("https://" + host)
                || (!context.req().isSecure() && origin.equalsIgnoreCase("http://" + host));
    }
}
