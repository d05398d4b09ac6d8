package io.tilefuse.remote;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.FileAccess;
import io.tilefuse.api.support.Credentials;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Turns URLs into resources. The AWS variables and files are read when a bucket is first asked. */
public final class Network {
    static final String HOW_TO_ALLOW =
            "A server reads only the URLs under a prefix given to --allow-url. In Java, see FileAccess.withUrls.";

    private final FileAccess access;
    private final Map<String, String> environment;
    private final Transport transport;
    private final Map<String, Bucket> buckets = new HashMap<>();

    public Network(FileAccess access, Map<String, String> environment, Patience patience) {
        this.access = access;
        this.environment = environment;
        this.transport = new Transport(patience);
    }

    /** Nothing is asked of a server yet, but a URL that the policy forbids is refused. */
    public synchronized Resource resource(String url) {
        String scheme = url.substring(0, url.indexOf("://")).toLowerCase(Locale.ROOT);
        Resource resource = switch (scheme) {
            case "http", "https" -> WebResource.parse(url, transport, access);
            case "s3" -> inBucket(url);
            default ->
                throw ErrorCode.NOT_SUPPORTED
                        .error("URLs that start with %s:// cannot be read", scheme)
                        .advise("Use http://, https://, s3:// or the path of a file.");
        };
        requireAllowed(resource);
        return resource;
    }

    private Resource inBucket(String url) {
        String[] parts = url.substring("s3://".length()).split("/", 2);
        if (!parts[0].matches("[A-Za-z0-9][\\w.-]{0,254}")) {
            throw ErrorCode.CONVERSION_FAILED
                    .error("%s does not name a bucket", Credentials.quoted(url))
                    .advise("Write it like s3://bucket/data/a.tif. Keys go in AWS_ACCESS_KEY_ID and"
                            + " AWS_SECRET_ACCESS_KEY, and another server in AWS_ENDPOINT_URL.");
        }
        Bucket bucket = buckets.computeIfAbsent(parts[0], name -> new Bucket(name, environment, transport));
        return new BucketResource(bucket, parts.length == 1 ? "" : parts[1], access);
    }

    static void requireAllowed(Resource resource) {
        if (!resource.isAllowed()) {
            throw ErrorCode.FILE_NOT_ALLOWED
                    .error("reading %s is not allowed here", resource)
                    .advise(HOW_TO_ALLOW);
        }
    }
}
