package io.tilefuse.server.endpoints;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import io.tilefuse.server.http.Exchange;
import io.tilefuse.server.http.Refusal;
import io.tilefuse.server.http.Reply;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.regex.Pattern;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.ext.heading.anchor.HeadingAnchorExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;

/** Serves the manual that was built into the jar. Its pages keep their paths, so the links between them work as they are. */
public final class ManualPages {
    private static final Pattern PATH = Pattern.compile("(docs/)?[\\w-]+\\.md|docs/images/[\\w-]+\\.(png|jpg)");
    private static final String POLICY =
            "default-src 'none'; style-src 'self'; img-src 'self'; base-uri 'none'; frame-ancestors 'none'";

    private static final String FRAME = """
            <!doctype html>
            <html lang="en">
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>Tilefuse manual</title>
            <link rel="icon" href="%1$sconsole/icon.svg">
            <link rel="stylesheet" href="%1$sconsole/manual.css">
            <nav><a href="%1$smanual/docs/README.md">Contents</a> <a href="%1$s">Console</a></nav>
            <main>%2$s</main>
            """;

    private ManualPages() {}

    public static void page(Exchange exchange) throws IOException {
        String path = exchange.context().pathParam("page");
        try (InputStream content = PATH.matcher(path).matches()
                ? ManualPages.class.getResourceAsStream("/io/tilefuse/server/manual/" + path)
                : null) {
            if (content == null) {
                throw new Refusal(HttpStatus.NOT_FOUND, "the manual has no such page. It starts at /manual/README.md.");
            }
            Reply reply = exchange.reply();
            reply.header(Header.CONTENT_SECURITY_POLICY, POLICY);
            if (path.endsWith(".md")) {
                String root = path.contains("/") ? "../../" : "../";
                reply.header(Header.CONTENT_TYPE, "text/html; charset=utf-8");
                reply.write(FRAME.formatted(root, html(new String(content.readAllBytes(), UTF_8)))
                        .getBytes(UTF_8));
            } else {
                reply.header(Header.CONTENT_TYPE, path.endsWith(".png") ? "image/png" : "image/jpeg");
                content.transferTo(reply);
            }
        }
    }

    private static String html(String markdown) {
        List<Extension> extensions = List.of(TablesExtension.create(), HeadingAnchorExtension.create());
        return HtmlRenderer.builder()
                .extensions(extensions)
                .build()
                .render(Parser.builder().extensions(extensions).build().parse(markdown));
    }
}
