package io.tilefuse.cli.output;

import io.tilefuse.cli.terminal.Failure;
import io.tilefuse.cli.terminal.PrivateFiles;
import io.tilefuse.cli.terminal.Terminal;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes the files that results go into. */
public final class OutputFiles {
    private OutputFiles() {}

    /** Writes the whole file or, if anything fails, leaves all as it was. */
    public static void write(Path file, Terminal.Writing content) {
        try (PendingOutput draft = PendingOutput.of(file)) {
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(draft.path()))) {
                content.to(out);
            }
            PrivateFiles.inherit(file, draft.path());
            draft.publish();
        } catch (IOException e) {
            throw Failure.cannot("write " + file, e);
        }
    }
}
