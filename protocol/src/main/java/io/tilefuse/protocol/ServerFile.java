package io.tilefuse.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Reader;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import java.util.Properties;

/**
 * The note that a server leaves in its database's folder, by which local commands reach the database that it holds open.
 * Only the file's owner can read the token, and so the token may do all that the owner could do with the folder.
 *
 * <p>A server that is killed leaves its note behind. The note is live if {@code GET /health} with its token gives 200.
 *
 * @param url plain HTTP on loopback, without a path
 * @param token to be sent as {@code Authorization: Bearer}
 */
public record ServerFile(URI url, String token) {
    private static final String NAME = "tilefuse.server";

    /** The note in a folder, unless there is none that this process may read. */
    public static Optional<ServerFile> read(Path folder) {
        Properties note = new Properties();
        try (Reader text = Files.newBufferedReader(folder.resolve(NAME))) {
            note.load(text);
            String url = note.getProperty("url");
            String token = note.getProperty("token");
            return url == null || token == null
                    ? Optional.empty()
                    : Optional.of(new ServerFile(URI.create(url), token));
        } catch (IOException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    /** Returns the file. */
    public Path write(Path folder) throws IOException {
        // A temporary file is its owner's alone from the start, and the move lets no reader see half of it.
        Path draft = Files.createTempFile(folder, NAME, ".new");
        try {
            Files.writeString(draft, "url=" + url + "\ntoken=" + token + "\n", UTF_8);
            return Files.move(draft, folder.resolve(NAME), StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
