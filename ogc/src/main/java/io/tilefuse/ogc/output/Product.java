package io.tilefuse.ogc.output;

import io.tilefuse.ogc.algebra.WcpsTerm;
import io.tilefuse.views.ViewDocument;
import java.nio.charset.StandardCharsets;

/** One result, which is computed when it is written. */
public record Product(String mediaType, ViewDocument.Content content) implements WcpsTerm {
    static final String TEXT = "text/plain; charset=utf-8";

    public static Product ofText(String text) {
        return new Product(TEXT, out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
    }

    @Override
    public String describe() {
        return "an encoded result";
    }
}
