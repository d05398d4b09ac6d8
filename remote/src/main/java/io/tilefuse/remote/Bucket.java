package io.tilefuse.remote;

import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Addresses and signs the requests to one bucket. It follows no redirect, but learns its region from the first refusal. */
final class Bucket {
    private final String name;
    private final Map<String, String> environment;
    private final Transport transport;
    private @Nullable AwsSettings settings;
    private volatile String learntRegion = "";

    Bucket(String name, Map<String, String> environment, Transport transport) {
        this.name = name;
        this.environment = environment;
        this.transport = transport;
    }

    String name() {
        return name;
    }

    private synchronized AwsSettings settings() {
        if (settings == null) {
            settings = AwsSettings.read(environment);
        }
        return settings;
    }

    /** The query is in the form that is signed: escaped, and sorted by name. */
    <T> T get(Resource subject, String key, String query, Map<String, String> headers, HttpReply.Reader<T> reader) {
        String region = learntRegion.isEmpty() ? settings().region() : learntRegion;
        URI url = url(settings(), name, region, key, query);
        return transport
                .get(
                        subject,
                        url,
                        signed(url, region, headers),
                        reply -> movesRegion(reply, region) ? Optional.<T>empty() : Optional.of(reader.read(reply)))
                .orElseGet(() -> {
                    String right = learntRegion;
                    URI moved = url(settings(), name, right, key, query);
                    return transport.get(subject, moved, signed(moved, right, headers), reader);
                });
    }

    private boolean movesRegion(HttpReply reply, String asked) {
        String told = reply.header("x-amz-bucket-region");
        boolean moves = reply.status() >= HttpURLConnection.HTTP_MULT_CHOICE
                && AwsSettings.isRegion(told)
                && !told.equals(asked);
        if (moves) {
            learntRegion = told;
        }
        return moves;
    }

    /** A name with dots would not match AWS's certificate, so it goes into the path, as on any other server. */
    static URI url(AwsSettings settings, String bucket, String region, String key, String query) {
        String aws = "s3." + region + (region.startsWith("cn-") ? ".amazonaws.com.cn" : ".amazonaws.com");
        String root = settings.endpoint()
                .map(endpoint -> endpoint + "/" + bucket)
                .orElse(
                        bucket.matches("[a-z0-9-]+")
                                ? "https://" + bucket + "." + aws
                                : "https://" + aws + "/" + bucket);
        return URI.create(root + "/" + Escapes.inPath(key) + (query.isEmpty() ? "" : "?" + query));
    }

    private Map<String, String> signed(URI url, String region, Map<String, String> headers) {
        Map<String, String> all = new HashMap<>(headers);
        settings().keys().ifPresent(keys -> all.putAll(keys.sign(url, region, Instant.now())));
        return all;
    }
}
