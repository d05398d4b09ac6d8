package io.tilefuse.remote;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.remote.Resource.Listed;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** One page of S3's {@code ListObjectsV2}, and the reading of them all. */
final class BucketListing {
    private static final int MOST_ENTRIES = 1_000_000;
    private static final int MOST_PAGE_BYTES = 16 << 20;

    /** Their names are whole keys. */
    private final List<Listed> entries = new ArrayList<>();

    /** The text of the last element of each name. */
    private final Map<String, String> texts = new HashMap<>();

    private BucketListing() {}

    /** The entries directly under a prefix that ends in a slash, unless the bucket refuses to be listed. */
    static Optional<List<Listed>> read(BucketResource folder, String prefix, String start) {
        List<Listed> found = new ArrayList<>();
        Set<String> tokens = new HashSet<>();
        for (String token = ""; ; ) {
            boolean first = token.isEmpty();
            String query = (first ? "" : "continuation-token=" + Escapes.all(token) + "&")
                    + "delimiter=%2F&encoding-type=url&list-type=2&prefix=" + Escapes.all(prefix + start);
            Optional<BucketListing> page = folder.bucket().get(folder, "", query, Map.of(), reply -> {
                if (reply.status() == HttpURLConnection.HTTP_OK) {
                    return Optional.of(parse(reply.body().readNBytes(MOST_PAGE_BYTES)));
                }
                if (first && reply.status() == HttpURLConnection.HTTP_FORBIDDEN) {
                    return Optional.empty();
                }
                throw reply.refusal(folder);
            });
            if (page.isEmpty()) {
                return Optional.empty();
            }
            page.get().addTo(found, prefix);
            if (!page.get().text("IsTruncated").equals("true")) {
                return Optional.of(found);
            }
            token = page.get().text("NextContinuationToken");
            if (token.isEmpty() || !tokens.add(token)) {
                throw ErrorCode.CONVERSION_FAILED.error(
                        "cannot list %s: the server does not give the next page", folder);
            }
            if (Math.max(found.size(), tokens.size()) > MOST_ENTRIES) {
                throw ErrorCode.LIMIT_EXCEEDED.error("the folder %s holds more than %d files", folder, MOST_ENTRIES);
            }
        }
    }

    /** An object that is named as its folder is only marks that. */
    private void addTo(List<Listed> found, String prefix) {
        for (Listed entry : entries) {
            String key = text("EncodingType").equals("url")
                    ? URLDecoder.decode(Escapes.illegal(entry.name()), StandardCharsets.UTF_8)
                    : entry.name();
            String name =
                    key.startsWith(prefix) ? key.substring(prefix.length()).replaceFirst("/\\z", "") : "";
            if (!name.isEmpty()) {
                found.add(new Listed(name, key.endsWith("/") ? Optional.empty() : entry.version()));
            }
        }
    }

    private String text(String element) {
        return texts.getOrDefault(element, "");
    }

    /** A page that is cut off, or is something else, must not pass for a short one. */
    private static BucketListing parse(byte[] xml) throws IOException {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        BucketListing page = new BucketListing();
        try {
            XMLStreamReader reader = factory.createXMLStreamReader(new ByteArrayInputStream(xml));
            StringBuilder text = new StringBuilder();
            while (reader.hasNext()) {
                switch (reader.next()) {
                    case XMLStreamConstants.START_ELEMENT -> text.setLength(0);
                    case XMLStreamConstants.CHARACTERS -> text.append(reader.getText());
                    case XMLStreamConstants.END_ELEMENT -> page.end(reader.getLocalName(), text.toString());
                    default -> {}
                }
            }
        } catch (XMLStreamException | NumberFormatException e) {
            throw new IOException("the server's listing is damaged", e);
        }
        if (!page.texts.containsKey("ListBucketResult")) {
            throw new IOException("the server's answer is not a listing of S3");
        }
        return page;
    }

    private void end(String element, String text) {
        switch (element) {
            case "Contents" -> {
                ObjectVersion version = ObjectVersion.listed(Long.parseLong(text("Size")), text("ETag"));
                entries.add(new Listed(text("Key"), Optional.of(version)));
                texts.remove("ETag");
            }
            case "CommonPrefixes" -> entries.add(new Listed(text("Prefix"), Optional.empty()));
            default -> texts.put(element, text);
        }
    }
}
