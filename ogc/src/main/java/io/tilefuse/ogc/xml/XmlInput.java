package io.tilefuse.ogc.xml;

import io.tilefuse.ogc.ows.OwsException;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** An element of a user's XML. Elements go by their local names, since clients disagree on the namespaces of extensions. */
public final class XmlInput {
    private static final int MOST_CHARACTERS = 2 << 20;
    private static final int MOST_DEPTH = 50;

    private final Element element;

    private XmlInput(Element element) {
        this.element = element;
    }

    /** A DOCTYPE is refused, so there are no entities, and nothing is fetched. */
    public static XmlInput parse(String text) {
        if (text.length() > MOST_CHARACTERS) {
            throw OwsException.invalidRequest(
                    "XML may have at most %,d characters. Send a longer request as a form.", MOST_CHARACTERS);
        }
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            factory.setAttribute("jdk.xml.maxElementDepth", MOST_DEPTH);
            DocumentBuilder builder = factory.newDocumentBuilder();
            builder.setErrorHandler(new DefaultHandler());
            String document = text.substring(Math.max(0, text.indexOf('<')));
            return new XmlInput(
                    builder.parse(new InputSource(new StringReader(document))).getDocumentElement());
        } catch (SAXParseException wrong) {
            throw OwsException.of(
                    "SyntaxError",
                    "the XML cannot be read at line %d, column %d: %s",
                    wrong.getLineNumber(),
                    wrong.getColumnNumber(),
                    String.valueOf(wrong.getMessage()));
        } catch (SAXException | IOException wrong) {
            throw OwsException.of("SyntaxError", "the XML cannot be read: %s", String.valueOf(wrong.getMessage()));
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
    }

    public String name() {
        return element.getLocalName();
    }

    public String text() {
        return element.getTextContent().strip();
    }

    public Optional<String> attribute(String name) {
        return element.hasAttribute(name) ? Optional.of(element.getAttribute(name)) : Optional.empty();
    }

    public List<XmlInput> children() {
        List<XmlInput> children = new ArrayList<>();
        for (Node node = element.getFirstChild(); node != null; node = node.getNextSibling()) {
            if (node instanceof Element child) {
                children.add(new XmlInput(child));
            }
        }
        return children;
    }

    /** The text of the first child that has this name, in any case. */
    public Optional<String> text(String child) {
        return children().stream()
                .filter(each -> each.name().equalsIgnoreCase(child))
                .map(XmlInput::text)
                .findFirst();
    }

    public String requiredText(String child) {
        return text(child)
                .orElseThrow(() -> OwsException.of(
                        "MissingParameterValue", "the element %s needs an element %s in it", name(), child));
    }

    /** The elements of this name in the whole document. */
    public List<XmlInput> everywhere(String name) {
        NodeList found = element.getOwnerDocument().getElementsByTagNameNS("*", name);
        return IntStream.range(0, found.getLength())
                .mapToObj(n -> new XmlInput((Element) found.item(n)))
                .toList();
    }
}
