package io.tilefuse.cli.connection;

import io.tilefuse.cli.terminal.Failure;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;

/** {@code ~/.raspass}, which keeps passwords off the command line. Each line is a user's name, a colon and the password. */
final class PasswordFile {
    private PasswordFile() {}

    record Entry(String user, String password, int line) {
        /** For a login that was refused. A blank may belong to a password, so it is pointed out and not dropped. */
        String origin() {
            return "They are from line " + line + " of ~/.raspass"
                    + (password.equals(password.strip()) ? "." : ", where the password begins or ends with a blank.");
        }
    }

    /** The line of this user or, if none is named, the first. */
    static Optional<Entry> find(Path file, Optional<String> user) {
        if (!Files.exists(file)) {
            return Optional.empty();
        }
        List<String> lines = read(file).lines().toList();
        for (int n = 0; n < lines.size(); n++) {
            String line = lines.get(n);
            if (line.isBlank() || line.startsWith("#")) {
                continue;
            }
            String[] halves = line.split(":", 2);
            if (halves.length < 2) {
                throw new Failure("line " + (n + 1) + " of " + file + " has no colon. Write it as user:password.");
            }
            if (user.map(halves[0].strip()::equals).orElse(true)) {
                return Optional.of(new Entry(halves[0].strip(), halves[1], n + 1));
            }
        }
        return Optional.empty();
    }

    private static String read(Path file) {
        try {
            PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
            if (view != null
                    && !PosixFilePermissions.toString(view.readAttributes().permissions())
                            .endsWith("------")) {
                throw new Failure("others may use " + file + ", which holds passwords. Run chmod 600 on it.");
            }
            return Files.readString(file).replaceFirst("^\uFEFF", "");
        } catch (CharacterCodingException e) {
            throw new Failure(file + " is not text in UTF-8. Save it in that encoding.");
        } catch (IOException e) {
            throw Failure.cannot("read " + file, e);
        }
    }
}
