package io.tilefuse.api;

import io.tilefuse.model.ErrorCode;
import io.tilefuse.model.PublicApi;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Decides which files a statement may name. */
@PublicApi
public interface FileAccess {
    /** The file that a statement means by a name, or a {@link RasqlException} if it may not read it. */
    Path resolve(String name) throws IOException;

    /** No file at all, which is the default. */
    static FileAccess none() {
        return name -> {
            throw ErrorCode.FILE_NOT_ALLOWED
                    .error("filePaths is switched off here")
                    .advise("Send the file with the query as $1, or start the server with --data-dir."
                            + " In Java, see Request.withFileAccess.");
        };
    }

    /** Any file that this process can read. */
    static FileAccess any() {
        return Path::of;
    }

    /** Only files inside the folder, also after links are followed. A relative name starts there. */
    static FileAccess within(Path folder) {
        return name -> {
            Path root = folder.toRealPath();
            Path named = root.resolve(name).normalize();
            // The name is judged before the disk is asked, so that an answer never tells what exists elsewhere.
            boolean inside = named.startsWith(root)
                    || named.startsWith(folder.toAbsolutePath().normalize());
            if (inside && Files.exists(named) && named.toRealPath().startsWith(root)) {
                return named.toRealPath();
            }
            throw ErrorCode.FILE_NOT_ALLOWED
                    .error("there is no file %s in the data folder", name)
                    .advise("Name a file inside the folder given to --data-dir.");
        };
    }
}
