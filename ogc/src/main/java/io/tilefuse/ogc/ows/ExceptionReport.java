package io.tilefuse.ogc.ows;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;

/** Words a refusal as each service's clients expect it. */
public final class ExceptionReport {
    private static final Map<Integer, String> CODES = Map.of(
            ErrorCode.UNEXPECTED_TOKEN.number(), "SyntaxError",
            ErrorCode.PREMATURE_END.number(), "SyntaxError",
            ErrorCode.UNKNOWN_COLLECTION.number(), "NoSuchCoverage",
            ErrorCode.UNKNOWN_FIELD.number(), "NoSuchField",
            ErrorCode.UNKNOWN_AXIS.number(), "InvalidAxisLabel",
            ErrorCode.REPEATED_AXIS.number(), "InvalidAxisLabel",
            ErrorCode.BAD_INTERVAL.number(), "InvalidSubsetting",
            ErrorCode.PARTLY_OUTSIDE.number(), "InvalidSubsetting",
            ErrorCode.WHOLLY_OUTSIDE.number(), "InvalidSubsetting",
            ErrorCode.NO_SUCH_COORDINATE.number(), "InvalidSubsetting");

    private ExceptionReport() {}

    /** The text is what the client is to be told of the failure, which only gives the code. */
    public static String of(Service service, Throwable failure, String text) {
        String code = codeOf(failure);
        String locator = failure instanceof OwsException mistake ? mistake.locator() : "";
        String codeName = service == Service.WMS ? "code" : "exceptionCode";
        Object[] attributes =
                locator.isEmpty() ? new Object[] {codeName, code} : new Object[] {codeName, code, "locator", locator};
        ByteArrayOutputStream report = new ByteArrayOutputStream();
        try (XmlWriter xml = new XmlWriter(report)) {
            if (service == Service.WMS) {
                xml.start("ServiceExceptionReport", "xmlns", "http://www.opengis.net/ogc", "version", "1.3.0")
                        .leaf("ServiceException", text, attributes);
            } else {
                xml.start(
                                "ows:ExceptionReport",
                                "xmlns:ows",
                                "http://www.opengis.net/ows/" + (service == Service.WMTS ? "1.1" : "2.0"),
                                "version",
                                service.versions().get(0))
                        .start("ows:Exception", attributes)
                        .leaf("ows:ExceptionText", text);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return report.toString(UTF_8);
    }

    private static String codeOf(Throwable failure) {
        if (failure instanceof OwsException mistake) {
            return mistake.code();
        }
        return failure instanceof RasqlException mistake
                ? CODES.getOrDefault(mistake.number(), "InvalidRequest")
                : "NoApplicableCode";
    }
}
