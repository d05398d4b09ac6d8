package io.tilefuse.remote;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A server's reply, which lasts as long as the call that is given it. */
public final class HttpReply {
    /** Makes something of a reply. It runs again, on a new reply, if it fails to read this one. */
    public interface Reader<T> {
        T read(HttpReply reply) throws IOException;
    }

    private static final int MOST_ERROR_BYTES = 8192;

    /** The rest of an error's text is not shown, because S3 quotes keys and tokens in it. */
    private static final Pattern S3_CODE = Pattern.compile("<Code>(\\w{1,60})</Code>");

    private final HttpURLConnection connection;
    private final int status;

    HttpReply(HttpURLConnection connection) throws IOException {
        this.connection = connection;
        this.status = connection.getResponseCode();
    }

    public int status() {
        return status;
    }

    /** Empty if there is none. */
    public String header(String name) {
        return Objects.requireNonNullElse(connection.getHeaderField(name), "");
    }

    /** The bytes of the body, or -1 if the server does not say. */
    public long length() {
        return connection.getContentLengthLong();
    }

    /** When the reply was sent, in milliseconds by the server's clock, or 0. */
    public long date() {
        return connection.getDate();
    }

    /** When the file was last written, likewise. */
    public long modified() {
        return connection.getLastModified();
    }

    public InputStream body() throws IOException {
        return status < HttpURLConnection.HTTP_BAD_REQUEST
                ? connection.getInputStream()
                : Objects.requireNonNullElse(connection.getErrorStream(), InputStream.nullInputStream());
    }

    /** The first bytes of the body, which must be there. */
    public byte[] body(int length) throws IOException {
        byte[] bytes = new byte[length];
        if (body().readNBytes(bytes, 0, length) < length) {
            throw new EOFException("the reply was cut short");
        }
        return bytes;
    }

    /** The error for a reply that does not bring what was asked for. */
    public RasqlException refusal(Resource resource) throws IOException {
        Matcher code = S3_CODE.matcher(new String(body().readNBytes(MOST_ERROR_BYTES), StandardCharsets.ISO_8859_1));
        String answer = "the server answered " + status + (code.find() ? " " + code.group(1) : "");
        return switch (status) {
            case HttpURLConnection.HTTP_NOT_FOUND, HttpURLConnection.HTTP_GONE ->
                ErrorCode.CONVERSION_FAILED.error("cannot read %s: no such file or folder (%s)", resource, answer);
            case HttpURLConnection.HTTP_UNAUTHORIZED, HttpURLConnection.HTTP_FORBIDDEN ->
                ErrorCode.CONVERSION_FAILED
                        .error("cannot read %s: permission denied (%s)", resource, answer)
                        .advise(
                                resource.path().startsWith("s3:")
                                        ? "Check the name, and AWS_PROFILE or AWS_ACCESS_KEY_ID. For a public bucket,"
                                                + " set AWS_NO_SIGN_REQUEST=YES."
                                        : "Check the name, and the password or the signature in the URL.");
            default -> ErrorCode.CONVERSION_FAILED.error("cannot read %s: %s", resource, answer);
        };
    }
}
