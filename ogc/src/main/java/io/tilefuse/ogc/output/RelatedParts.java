package io.tilefuse.ogc.output;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.UUID;

/** Several results as one, of the type {@code multipart/related}. */
public final class RelatedParts {
    public static final String MEDIA_TYPE = "multipart/related";

    private RelatedParts() {}

    /** The URL by which one part names another, counted from 0. */
    public static String url(int part) {
        return "cid:" + id(part);
    }

    private static String id(int part) {
        return "part" + (part + 1) + "@tilefuse";
    }

    public static Product of(List<Product> parts) {
        // Cells are not searched for the boundary. It is unpredictable, so they do not hold it.
        String boundary = UUID.randomUUID().toString();
        String first = parts.get(0).mediaType().split(";", 2)[0];
        return new Product(MEDIA_TYPE + "; type=\"" + first + "\"; boundary=" + boundary, out -> {
            for (int n = 0; n < parts.size(); n++) {
                write(
                        "--" + boundary + "\r\nContent-Type: " + parts.get(n).mediaType() + "\r\nContent-ID: <" + id(n)
                                + ">\r\n\r\n",
                        out);
                parts.get(n).content().writeTo(out);
                write("\r\n", out);
            }
            write("--" + boundary + "--\r\n", out);
        });
    }

    private static void write(String text, OutputStream out) throws IOException {
        out.write(text.getBytes(StandardCharsets.US_ASCII));
    }
}
