package io.tilefuse.remote;

import io.tilefuse.api.FileAccess;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An object of S3, or the objects whose keys continue this one with a slash. As in AWS's tools, a key has no escapes. */
record BucketResource(Bucket bucket, String key, FileAccess access) implements Resource {
    @Override
    public String path() {
        return toString();
    }

    @Override
    public boolean endsInSlash() {
        return key.isEmpty() || key.endsWith("/");
    }

    @Override
    public boolean hasCredentials() {
        return false;
    }

    @Override
    public boolean isAllowed() {
        return access.allows(URI.create("s3://" + bucket.name() + "/" + Escapes.inPath(key)));
    }

    @Override
    public Resource child(String path) {
        return new BucketResource(bucket, asFolder() + path, access);
    }

    @Override
    public Resource sibling(String name) {
        return new BucketResource(bucket, key.substring(0, key.lastIndexOf('/') + 1) + name, access);
    }

    private String asFolder() {
        return endsInSlash() ? key : key + "/";
    }

    @Override
    public <T> T get(Map<String, String> headers, HttpReply.Reader<T> reader) {
        Network.requireAllowed(this);
        return bucket.get(this, key, "", headers, reader);
    }

    @Override
    public Optional<List<Listed>> list(String start) {
        return isAllowed() ? BucketListing.read(this, asFolder(), start) : Optional.empty();
    }

    @Override
    public Optional<List<Listed>> listBeside(String start) {
        return sibling("").list(start);
    }

    @Override
    public String toString() {
        String whole = "s3://" + bucket.name() + "/" + key;
        return endsInSlash() ? whole.substring(0, whole.length() - 1) : whole;
    }
}
