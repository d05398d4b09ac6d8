package io.tilefuse.cli.output;

import io.tilefuse.api.Element;
import io.tilefuse.cli.terminal.Failure;
import io.tilefuse.cli.terminal.PrivateFiles;
import io.tilefuse.model.Folders;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Unpacks a result, which is Zarr in a zip stream, into a folder. */
public final class OutputFolder {
    private OutputFolder() {}

    /** Writes the whole folder or, if anything fails, leaves all as it was. See {@link OlderStore} for what is replaced. */
    public static void write(Path folder, Element zip) {
        try (PendingOutput draft = PendingOutput.of(folder);
                InputStream bytes = zip.open()) {
            OlderStore older = new OlderStore(folder);
            draft.shielded(() -> {
                Folders.unzip(new Arriving(bytes, draft, older), Files.createDirectory(draft.path()), Long.MAX_VALUE);
                older.requireReplacedBy(draft.path());
                PrivateFiles.inherit(folder, draft.path());
            });
            draft.publish();
        } catch (IOException e) {
            throw Failure.cannot("write " + folder, e);
        }
    }

    /** The metadata come first, so a store that may not be replaced is refused before its cells are computed. */
    private static final class Arriving extends FilterInputStream {
        private final PendingOutput draft;
        private final OlderStore older;
        private boolean compared;

        Arriving(InputStream zip, PendingOutput draft, OlderStore older) {
            super(zip);
            this.draft = draft;
            this.older = older;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            if (!compared && Files.exists(draft.path().resolve(OlderStore.LAST_METADATA))) {
                older.requireReplacedBy(draft.path());
                compared = true;
            }
            return draft.idle(in, into, offset, length);
        }
    }
}
