package io.tilefuse.formats.grib;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.formats.grib.product.GribProduct;
import io.tilefuse.formats.grib.section.GribErrors;
import io.tilefuse.formats.io.Bytes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Goes through a file from message to message. What lies between them, such as a bulletin's heading or padding, is passed over. */
final class MessageScan {
    static final String START = "GRIB";
    static final String END = "7777";

    /** Each takes some hundred bytes of memory. */
    private static final int MOST_FIELDS = 4_000_000;

    /** Headings are text, so what has this many other bytes and then ends like a message was one. */
    private static final int LEAST_BINARY_BYTES = 32;

    private final HeaderWindow window;
    private final List<GribField> fields = new ArrayList<>();

    /** Thousands of fields have the same grid and parameter, which are kept once. */
    private final Map<Object, Object> seen = new HashMap<>();

    private MessageScan(Bytes file) {
        window = new HeaderWindow(file);
    }

    static List<GribField> fieldsOf(Bytes file) {
        MessageScan scan = new MessageScan(file);
        for (long at = scan.nextMessage(0); at < file.size(); ) {
            at = scan.nextMessage(scan.read(at));
        }
        if (scan.fields.isEmpty()) {
            throw GribErrors.damaged("it holds no message");
        }
        return scan.fields;
    }

    /** Whether a message begins here. A heading may have the word too, but not the edition after it. */
    static boolean isMessage(HeaderWindow window, long at) {
        return window.has(START, at) && (at + 8 > window.file().size() || window.byteAt(at + 7) <= 3);
    }

    private long nextMessage(long from) {
        long binary = 0;
        long at = from;
        for (; at < window.file().size() && !isMessage(window, at); at++) {
            int next = window.byteAt(at);
            binary += (next >= ' ' && next < 0x7f) || next == '\r' || next == '\n' ? 0 : 1;
            if (binary >= LEAST_BINARY_BYTES && window.has(END, at)) {
                throw GribErrors.damaged(
                        "the message that ends at byte " + (at + END.length()) + " has lost its start");
            }
        }
        return at;
    }

    /** Reads a message, and gives its end. */
    private long read(long position) {
        int edition = window.byteAt(position + 7);
        long end = switch (edition) {
            case 1 -> Edition1Message.read(window, position, this::add);
            case 2 -> Edition2Message.read(window, position, this::add);
            default ->
                throw GribErrors.unsupported("messages of edition " + edition, "Convert them to edition 1 or 2.");
        };
        if (!window.has(END, end - END.length())) {
            throw GribErrors.damaged("the message at byte " + position + " does not end where it says");
        }
        return end;
    }

    private void add(GribField field) {
        if (fields.size() == MOST_FIELDS) {
            throw ErrorCode.LIMIT_EXCEEDED
                    .error("a GRIB file may have %d fields", MOST_FIELDS)
                    .advise("Split it, as with grib_copy IN 'OUT_[dataDate].grib'.");
        }
        GribProduct own = field.product();
        GribProduct product = new GribProduct(
                shared(own.parameter()),
                own.variant(),
                shared(own.level()),
                own.member(),
                shared(own.time()),
                own.refusal());
        fields.add(new GribField(
                field.position(),
                product,
                shared(field.grid()),
                field.packing(),
                field.count(),
                field.bitmap(),
                field.data()));
    }

    @SuppressWarnings("unchecked") // A value is stored under itself.
    private <T> T shared(T value) {
        return (T) seen.computeIfAbsent(value, key -> key);
    }
}
