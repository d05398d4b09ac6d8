package io.tilefuse.ogc.ows;

import io.tilefuse.api.support.Credentials;
import io.tilefuse.api.support.Internal;
import java.util.Locale;

/** A mistake in a request, with the code that OGC clients know it by. */
@Internal
@SuppressWarnings("AnnotateFormatMethod")
public final class OwsException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String code;
    private final String locator;
    private final String text;

    private OwsException(String code, String locator, String text) {
        super(text, null, false, false);
        this.code = code;
        this.locator = locator;
        this.text = text;
    }

    /** The code is one of the standards', such as {@code NoSuchCoverage}. The message says what is wrong, and what to do. */
    public static OwsException of(String code, String message, Object... values) {
        return new OwsException(code, "", Credentials.hiddenIn(String.format(Locale.ROOT, message, values)));
    }

    public static OwsException invalidRequest(String message, Object... values) {
        return of("InvalidRequest", message, values);
    }

    /** The message goes on from "the parameter NAME ". */
    public static OwsException invalidValue(String parameter, String message, Object... values) {
        return of(
                        "InvalidParameterValue",
                        "the parameter %s %s",
                        parameter,
                        String.format(Locale.ROOT, message, values))
                .in(parameter);
    }

    /** This mistake as one in a parameter. */
    public OwsException in(String parameter) {
        return new OwsException(code, parameter, text);
    }

    public String code() {
        return code;
    }

    /** The parameter at fault, or nothing. */
    public String locator() {
        return locator;
    }

    /** Whether the request names something that does not exist, for which WCS prescribes the status 404. */
    public boolean isNotFound() {
        return code.startsWith("NoSuch");
    }

    @Override
    public String getMessage() {
        return text;
    }
}
