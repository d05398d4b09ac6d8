package io.tilefuse.ogc.ows;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tilefuse.views.ViewDocument;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * Streams an indented XML document. Names of elements and attributes are ours, with their prefixes; values may be
 * anyone's, and stay text. StAX's writer would pass on the control characters that XML cannot hold.
 */
public final class XmlWriter implements AutoCloseable {
    public static final String MEDIA_TYPE = "application/xml";

    private final OutputStream stream;
    private final Writer out;
    private final Deque<String> open = new ArrayDeque<>();
    private boolean inTag;
    private boolean inText;

    public XmlWriter(OutputStream stream) throws IOException {
        this.stream = stream;
        out = new BufferedWriter(new OutputStreamWriter(stream, UTF_8));
        out.write("<?xml version=\"1.0\" encoding=\"UTF-8\"?>");
    }

    /** Opens an element. Attributes, {@code xmlns} ones too, are names and values in turn. */
    public XmlWriter start(String name, Object... attributes) throws IOException {
        endTag();
        newLine();
        out.append('<').append(name);
        open.push(name);
        inTag = true;
        inText = false;
        for (int n = 0; n < attributes.length; n += 2) {
            attribute(attributes[n].toString(), attributes[n + 1]);
        }
        return this;
    }

    /** Adds to the element that has just been opened. */
    public XmlWriter attribute(String name, Object value) throws IOException {
        out.append(' ').append(name).append("=\"");
        escape(value.toString(), true);
        out.append('"');
        return this;
    }

    public XmlWriter namespace(String prefix, String uri) throws IOException {
        return attribute("xmlns:" + prefix, uri);
    }

    /** Adds text to the open element. */
    public XmlWriter text(Object text) throws IOException {
        endTag();
        escape(text.toString(), false);
        inText = true;
        return this;
    }

    /** Adds what needs no escaping to the open element, such as the numbers that an encoder streams. */
    public XmlWriter verbatim(ViewDocument.Content content) throws IOException {
        endTag();
        out.flush();
        content.writeTo(stream);
        inText = true;
        return this;
    }

    /** Closes the innermost element. */
    public XmlWriter end() throws IOException {
        String name = open.pop();
        if (!inTag && !inText) {
            newLine();
        }
        out.append(inTag ? "/>" : "</" + name + ">");
        inTag = false;
        inText = false;
        return this;
    }

    /** An element that holds only text. */
    public XmlWriter leaf(String name, Object text, Object... attributes) throws IOException {
        return start(name, attributes).text(text).end();
    }

    /** One such element for each text. */
    public XmlWriter leaves(String name, List<String> texts) throws IOException {
        for (String text : texts) {
            leaf(name, text);
        }
        return this;
    }

    /** An element that holds nothing. */
    public XmlWriter empty(String name, Object... attributes) throws IOException {
        return start(name, attributes).end();
    }

    /** Closes the elements that are open, but not the stream. */
    @Override
    public void close() throws IOException {
        while (!open.isEmpty()) {
            end();
        }
        out.append('\n').flush();
    }

    private void endTag() throws IOException {
        if (inTag) {
            out.append('>');
            inTag = false;
        }
    }

    private void newLine() throws IOException {
        out.append('\n').append("  ".repeat(open.size()));
    }

    /** Half a surrogate pair is left to the encoder, which writes a question mark. */
    private void escape(String text, boolean inAttribute) throws IOException {
        int plain = 0;
        for (int n = 0; n < text.length(); n++) {
            char c = text.charAt(n);
            String instead = switch (c) {
                case '<' -> "&lt;";
                case '>' -> "&gt;";
                case '&' -> "&amp;";
                case '\r' -> "&#13;";
                case '"', '\n', '\t' -> inAttribute ? "&#" + (int) c + ";" : "";
                default -> c < ' ' || c >= '\uFFFE' ? "\uFFFD" : "";
            };
            if (!instead.isEmpty()) {
                out.write(text, plain, n - plain);
                out.write(instead);
                plain = n + 1;
            }
        }
        out.write(text, plain, text.length() - plain);
    }
}
