package io.tilefuse.server;

import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import java.util.regex.Pattern;

/**
 * Keeps out web pages of other origins. Listening on loopback does not: any page open in a browser on this machine
 * can post a form here, or point a name of its own at 127.0.0.1 and then read the answers too.
 */
final class OriginGuard implements Handler {
    // Names are compared and never resolved, since whoever owns a name decides what it resolves to.
    private static final Pattern LOOPBACK_NAME =
            Pattern.compile("localhost|127(\\.\\d{1,3}){3}|\\[::1]", Pattern.CASE_INSENSITIVE);

    private final String boundName;

    OriginGuard(String boundName) {
        this.boundName = boundName;
    }

    @Override
    public void handle(Context context) {
        String name = context.req().getServerName();
        if (!LOOPBACK_NAME.matcher(name).matches() && !name.equalsIgnoreCase(boundName)) {
            throw new Refusal(
                    HttpStatus.FORBIDDEN, "this server does not go by the name in the Host header. Use localhost.");
        }
        String origin = context.header(Header.ORIGIN);
        String site = context.header("Sec-Fetch-Site");
        boolean ownOrigin = origin == null || origin.equalsIgnoreCase("http://" + context.header(Header.HOST));
        // "none" is an address that the user typed.
        boolean ownSite = site == null || site.equals("same-origin") || site.equals("none");
        if (!ownOrigin || !ownSite) {
            throw new Refusal(HttpStatus.FORBIDDEN, "web pages of other origins may not use this server");
        }
    }
}
