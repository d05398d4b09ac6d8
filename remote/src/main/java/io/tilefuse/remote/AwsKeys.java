package io.tilefuse.remote;

import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * Signs requests by AWS's Signature Version 4. A GET needs little of that scheme, and the SDK's signer would bring 23
 * jars and a quarter of a second more to start.
 *
 * @param token of a session, or empty
 */
record AwsKeys(String id, String secret, String token) {
    private static final String ALGORITHM = "AWS4-HMAC-SHA256";
    private static final String HASH_OF_NOTHING = "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855";

    /** The headers to add to a GET. Its path and query must be escaped, and its parameters sorted. */
    Map<String, String> sign(URI url, String region, Instant now) {
        String time =
                now.truncatedTo(ChronoUnit.SECONDS).toString().replace("-", "").replace(":", "");
        List<String> scope = List.of(time.substring(0, time.indexOf('T')), region, "s3", "aws4_request");
        SortedMap<String, String> headers = new TreeMap<>(
                Map.of("host", url.getRawAuthority(), "x-amz-content-sha256", HASH_OF_NOTHING, "x-amz-date", time));
        if (!token.isEmpty()) {
            headers.put("x-amz-security-token", token);
        }
        String names = String.join(";", headers.keySet());
        StringBuilder lines = new StringBuilder();
        headers.forEach(
                (name, value) -> lines.append(name).append(':').append(value).append('\n'));
        String query = Objects.requireNonNullElse(url.getRawQuery(), "");
        String request = String.join("\n", "GET", url.getRawPath(), query, lines, names, HASH_OF_NOTHING);

        headers.remove("host");
        headers.put(
                "Authorization",
                ALGORITHM + " Credential=" + id + "/" + String.join("/", scope) + ", SignedHeaders=" + names
                        + ", Signature=" + signature(request, time, scope));
        return headers;
    }

    private String signature(String request, String time, List<String> scope) {
        try {
            byte[] key = bytes("AWS4" + secret);
            for (String part : scope) {
                key = hmac(key, part);
            }
            String hash = HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256").digest(bytes(request)));
            return HexFormat.of()
                    .formatHex(hmac(key, String.join("\n", ALGORITHM, time, String.join("/", scope), hash)));
        } catch (GeneralSecurityException e) {
            throw new AssertionError("every JVM has SHA-256 and its HMAC", e);
        }
    }

    private static byte[] hmac(byte[] key, String text) throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(key, mac.getAlgorithm()));
        return mac.doFinal(bytes(text));
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    @Override
    public String toString() {
        return "AWS keys";
    }
}
