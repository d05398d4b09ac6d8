package io.tilefuse.server.http;

import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.Upload;
import io.tilefuse.protocol.Protocol;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.eclipse.jetty.util.UrlEncoded;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A request's parameters and files, from its URL and its body. Closing it discards the files. */
public final class Form implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Form.class);

    private static final int MAX_ENTRIES = 1000;

    private final BodyLimits limits;
    private final Optional<String> xmlParameter;
    private final List<RequestQuota.Seat> rooms = new ArrayList<>();

    private final Map<String, List<String>> parameters = new HashMap<>();
    private final List<String> fileNames = new ArrayList<>();
    private final List<String> fileFields = new ArrayList<>();
    private int values;
    private final List<ReceivedPart> parts = new ArrayList<>();
    private final List<Upload> uploads = new ArrayList<>();
    private long textBytes;
    private int memoryBytes = BodyLimits.SMALL_BYTES;
    private boolean urlRead;
    private boolean large;
    private boolean read;

    public Form(BodyLimits limits, Optional<String> xmlParameter) {
        this.xmlParameter = xmlParameter;
        this.limits = limits;
    }

    /** Reads the parameters in the URL, unless that has been done. */
    public void readUrl(Context context) {
        if (!urlRead) {
            urlRead = true;
            decode(Objects.requireNonNullElse(context.queryString(), ""));
        }
    }

    /**
     * Reads the request to its end, unless that has been done. A file that cannot be stored is an {@link UncheckedIOException}.
     *
     * @param whenLarge may refuse a body that outgrows {@link BodyLimits#BUFFER_BYTES}, going by the parameters so far
     */
    public void read(Context context, Runnable whenLarge) {
        if (read) {
            return;
        }
        readUrl(context);
        long length = context.req().getContentLengthLong();
        limits.requireBodyFits(length);
        if (length > memoryBytes || context.header(Header.TRANSFER_ENCODING) != null) {
            limits.tryTakeBuffer().ifPresent(room -> {
                rooms.add(room);
                memoryBytes = BodyLimits.BUFFER_BYTES;
            });
        }
        try {
            readBody(context, new CountedBody(context.req().getInputStream(), total -> count(total, whenLarge)));
        } catch (IOException e) {
            throw Refusal.badRequest("the request broke off before the end of its body");
        }
        read = true;
    }

    public boolean isRead() {
        return read;
    }

    private void count(long bodyBytes, Runnable whenLarge) {
        limits.requireBodyFits(bodyBytes);
        if (!large && bodyBytes > BodyLimits.BUFFER_BYTES) {
            large = true;
            whenLarge.run();
        }
    }

    private void readBody(Context context, InputStream body) throws IOException {
        if (context.isMultipartFormData()) {
            MultipartReader.read(body, context.req().getContentType(), this);
        } else if (xmlParameter.isPresent() && context.method().equals(HandlerType.POST)) {
            // Clients send XML under any media type, and curl under that of a form.
            String text = readText(body);
            if (text.startsWith("\uFEFF<") || text.stripLeading().startsWith("<")) {
                put(xmlParameter.get(), text);
            } else {
                decode(text);
            }
        } else if (context.isFormUrlencoded()) {
            decode(readText(body));
        } else if (body.read() >= 0) {
            throw new Refusal(
                    HttpStatus.UNSUPPORTED_MEDIA_TYPE,
                    "the body must be application/x-www-form-urlencoded or multipart/form-data");
        }
    }

    // Jetty can decode a stream too, but then it replaces malformed UTF-8 without a word.
    private String readText(InputStream body) throws IOException {
        ReceivedPart part = newPart();
        byte[] buffer = new byte[8192];
        for (int count = body.read(buffer); count >= 0; count = body.read(buffer)) {
            countText(count);
            part.append(ByteBuffer.wrap(buffer, 0, count));
        }
        return text(part, "the form");
    }

    /** A part as text, or a refusal that names the subject. */
    String text(ReceivedPart part, String subject) {
        if (textBytes > BodyLimits.SMALL_BYTES) {
            rooms.add(limits.takeTextRoom(part.size()));
        }
        return part.text(subject);
    }

    private void decode(String pairs) {
        try {
            UrlEncoded.decodeUtf8To(pairs, 0, pairs.length(), this::put);
        } catch (IllegalArgumentException e) {
            throw Refusal.badRequest("the parameters are not URL-encoded UTF-8. A percent sign is written %25.");
        }
    }

    public Set<String> names() {
        return parameters.keySet();
    }

    /** A parameter that may be given once. */
    public Optional<String> get(String name) {
        List<String> given = all(name);
        if (given.size() > 1) {
            throw Refusal.badRequest("the parameter " + name + " is given twice");
        }
        return given.isEmpty() ? Optional.empty() : Optional.of(given.get(0));
    }

    public String required(String name) {
        return get(name).orElseThrow(() -> Refusal.badRequest("the parameter " + name + " is missing"));
    }

    /** A parameter that may be repeated. */
    public List<String> all(String name) {
        return parameters.getOrDefault(name, List.of());
    }

    /** A parameter that is {@code on} or, as by default, {@code off}. */
    public boolean isOn(String name) {
        String value = get(name).orElse("off");
        if (!value.equals("on") && !value.equals("off")) {
            throw Refusal.badRequest("the parameter " + name + " must be on or off");
        }
        return value.equals("on");
    }

    /** What the client calls each of the {@link #uploads}. A name may be empty or hostile: never use it as a path. */
    public List<String> fileNames() {
        return fileNames;
    }

    /** The name of the field in which each of the {@link #uploads} came. */
    public List<String> fileFields() {
        return fileFields;
    }

    /** The files, in the order in which they came. */
    public List<Upload> uploads() {
        return uploads;
    }

    void put(String name, String value) {
        if (name.equals(Protocol.FILE)) {
            throw Refusal.badRequest("a file must be sent as a part of multipart/form-data, as curl -F does");
        }
        if (++values > MAX_ENTRIES) {
            throw tooLarge();
        }
        parameters.computeIfAbsent(name, first -> new ArrayList<>(1)).add(value);
    }

    /** Refuses these bytes if they are more than the parameters may have. */
    void countText(int bytes) {
        textBytes += bytes;
        limits.requireTextFits(textBytes);
    }

    void addUpload(Upload upload, String field, String name) {
        fileFields.add(field);
        fileNames.add(name);
        uploads.add(upload);
    }

    /** Room for one more part, which lasts as long as this form. */
    ReceivedPart newPart() {
        if (parts.size() == MAX_ENTRIES) {
            throw tooLarge();
        }
        int used = parts.stream().mapToInt(ReceivedPart::bytesInMemory).sum();
        ReceivedPart part = new ReceivedPart(memoryBytes - used);
        parts.add(part);
        return part;
    }

    @Override
    public void close() {
        for (ReceivedPart part : parts) {
            try {
                part.discard();
            } catch (IOException e) {
                // The statement may have committed, so this is not its failure.
                LOG.warn("Cannot delete an upload: {}", e.toString());
            }
        }
        parts.clear();
        uploads.clear();
        parameters.clear();
        rooms.forEach(RequestQuota.Seat::close);
        rooms.clear();
    }

    private static Refusal tooLarge() {
        return BodyLimits.tooLarge(ErrorCode.LIMIT_EXCEEDED
                .error("the request has more than the limit of %,d parameters and files", MAX_ENTRIES)
                .advise("Send them in several requests."));
    }
}
