package io.tilefuse.server.endpoints;

import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import io.tilefuse.server.http.Exchange;
import io.tilefuse.server.http.Refusal;
import io.tilefuse.server.http.Reply;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Serves the console's page, scripts and styles, which are the same for everyone and hold no data. */
public final class ConsoleFiles {
    public static final String PAGE = "/";

    /**
     * Nothing inline and nothing foreign. The one trusted type only names the kernels' worker, so a script cannot turn text
     * into markup either.
     */
    private static final String POLICY =
            "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self' blob:;"
                    + " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
                    + " require-trusted-types-for 'script'; trusted-types kernel-worker";

    private static final Pattern NAME = Pattern.compile("[a-z-]+\\.(html|js|css|svg)");
    private static final Map<String, String> MEDIA_TYPES =
            Map.of("html", "text/html", "js", "text/javascript", "css", "text/css", "svg", "image/svg+xml");
    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/dist/";
    private static final Map<String, String> LIBRARIES =
            Map.of("uplot.js", UPLOT + "uPlot.esm.js", "uplot.css", UPLOT + "uPlot.min.css");

    private ConsoleFiles() {}

    public static void page(Exchange exchange) throws IOException {
        send(exchange, "index.html");
    }

    public static void file(Exchange exchange) throws IOException {
        send(exchange, exchange.context().pathParam("file"));
    }

    private static void send(Exchange exchange, String file) throws IOException {
        Matcher name = NAME.matcher(file);
        try (InputStream content = name.matches()
                ? ConsoleFiles.class.getResourceAsStream(
                        LIBRARIES.getOrDefault(file, "/io/tilefuse/server/console/" + file))
                : null) {
            if (content == null) {
                throw new Refusal(HttpStatus.NOT_FOUND, "the console has no such file");
            }
            Reply reply = exchange.reply();
            reply.header(Header.CONTENT_TYPE, MEDIA_TYPES.get(name.group(1)) + "; charset=utf-8");
            reply.header(Header.CONTENT_SECURITY_POLICY, POLICY);
            // A site that opened the console could otherwise change its fragment later, and so move it into a shared
            // view.
            reply.header("Cross-Origin-Opener-Policy", "same-origin");
            reply.header(Header.CACHE_CONTROL, "no-cache");
            content.transferTo(reply);
        }
    }
}
