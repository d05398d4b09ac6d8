package io.tilefuse.server.endpoints;

import io.tilefuse.api.ArrayPart;
import io.tilefuse.protocol.Protocol;
import io.tilefuse.server.http.Form;
import io.tilefuse.server.http.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the parameters that ask for outlines or for a window, in place of whole arrays. */
final class RequestedPart {
    private RequestedPart() {}

    static Optional<ArrayPart> of(Form form) {
        Optional<String> window = form.get(Protocol.WINDOW);
        if (window.isEmpty()) {
            return form.isOn(Protocol.OUTLINE) ? Optional.of(new ArrayPart.Outlines()) : Optional.empty();
        }
        long band = number(form.get(Protocol.WINDOW_BAND).orElse("0"));
        return Optional.of(new ArrayPart.Window(
                form.required(Protocol.WINDOW_VERSION),
                (int) Math.min(band, Integer.MAX_VALUE),
                Stream.of(window.get().split("/", -1)).map(RequestedPart::axis).toList()));
    }

    private static ArrayPart.AxisOffsets axis(String text) {
        if (!text.contains(":")) {
            return new ArrayPart.ListedOffsets(numbers(text, ","));
        }
        List<Long> range = numbers(text, ":");
        long step = range.size() == 3 ? range.get(2) : 1;
        if (range.size() > 3 || range.get(1) < range.get(0) || step == 0) {
            throw malformed();
        }
        long count = (range.get(1) - range.get(0)) / step + 1;
        return new ArrayPart.SpacedOffsets(range.get(0), count == 1 ? 1 : step, count);
    }

    private static List<Long> numbers(String text, String separator) {
        return Stream.of(text.split(separator, -1)).map(RequestedPart::number).toList();
    }

    private static long number(String text) {
        if (!text.matches("\\d{1,18}")) {
            throw malformed();
        }
        return Long.parseLong(text);
    }

    private static Refusal malformed() {
        return Refusal.badRequest("a window has first:last, first:last:step or a list for each axis, as in"
                + " 0:9/0:90:10/3,5,8. Those offsets and the band count from 0.");
    }
}
