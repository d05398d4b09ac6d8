package io.tilefuse.remote;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a URL names, be it a file or a folder. Its {@code toString} is the URL without credentials or a final slash. */
public interface Resource {
    /**
     * An entry of a folder.
     *
     * @param version absent for a folder
     */
    record Listed(String name, Optional<ObjectVersion> version) {}

    /** The URL without credentials, and with its escapes undone. */
    String path();

    default String name() {
        return path().substring(path().lastIndexOf('/') + 1);
    }

    /** Whether it was written as a folder is, with a final slash. */
    boolean endsInSlash();

    /** Whether its URL has a user or a query string, without which it may not be found. */
    boolean hasCredentials();

    /** Tells apart the URLs that differ only in their credentials. It is for memory, and never shown or stored. */
    default String credentialsDigest() {
        return "";
    }

    /** Whether the policy lets it be asked for. */
    boolean isAllowed();

    /** What lies at a relative path in this folder. */
    Resource child(String path);

    Resource sibling(String name);

    /** What is made of the reply to a GET, once redirects are followed and passing failures are over. */
    <T> T get(Map<String, String> headers, HttpReply.Reader<T> reader);

    /** The entries of this folder whose names start so, unless it cannot be listed. */
    Optional<List<Listed>> list(String start);

    /** The same for the folder in which this lies. */
    Optional<List<Listed>> listBeside(String start);
}
