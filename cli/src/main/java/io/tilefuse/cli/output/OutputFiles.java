package io.tilefuse.cli.output;

import io.tilefuse.cli.terminal.Failure;
import io.tilefuse.cli.terminal.Terminal;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/** Writes the files that results go into. */
public final class OutputFiles {
    private OutputFiles() {}

    /** Writes the whole file or, if anything fails, leaves all as it was. */
    public static void write(Path file, Terminal.Writing content) {
        // Beside the target, since only there a move is atomic. Files.createTempFile would make it private.
        Path partial = file.resolveSibling(".rasql-" + UUID.randomUUID() + ".part");
        // Ctrl-C runs no finally block.
        partial.toFile().deleteOnExit();
        try {
            try (OutputStream out =
                    new BufferedOutputStream(Files.newOutputStream(partial, StandardOpenOption.CREATE_NEW))) {
                content.to(out);
            }
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw Failure.cannot("write " + file, e);
        } finally {
            partial.toFile().delete();
        }
    }
}
