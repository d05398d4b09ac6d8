package io.tilefuse.storage.h2;

import io.tilefuse.api.StorageException;
import io.tilefuse.api.support.FileErrors;
import io.tilefuse.model.Folders;
import io.tilefuse.storage.jdbc.BaseDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Replaces a folder's database by a copy of it. The copy is made in a subfolder, and counts once that has been renamed.
 * Whoever opens the folder next moves its files into place, so wherever a crash falls, one of the two is there whole.
 */
public final class FolderRewrite {
    private static final String UNFINISHED = "tilefuse.compacting";
    private static final String FINISHED = "tilefuse.compacted";

    private FolderRewrite() {}

    /** Has the copier fill its second database from its first. */
    public static void run(Path folder, Duration lockWait, BiConsumer<BaseDatabase, BaseDatabase> copier) {
        FolderFiles files = new FolderFiles(folder);
        Path scratch = folder.resolve(UNFINISHED);
        H2Folder original = H2Folder.open(folder, lockWait, Disk.SYSTEM);
        try (BaseDatabase source = original.database()) {
            try {
                Folders.delete(scratch);
                try (BaseDatabase target =
                        H2Folder.open(scratch, Duration.ZERO, Disk.SYSTEM).database()) {
                    copier.accept(source, target);
                }
                original.closeFiles();
                Files.move(scratch, folder.resolve(FINISHED), StandardCopyOption.ATOMIC_MOVE);
                files.syncNames(folder);
                finish(files);
            } finally {
                Folders.delete(scratch);
            }
        } catch (IOException failure) {
            throw new StorageException(
                    "cannot compact the database in " + folder + ": " + FileErrors.reason(failure), failure);
        }
    }

    /** Puts a finished copy in the database's place, if there is one. The folder must be locked. */
    static void finish(FolderFiles files) throws IOException {
        Path copy = files.folder().resolve(FINISHED);
        if (!Files.exists(copy)) {
            return;
        }
        for (Path old : List.of(files.data(), files.checkpoint())) {
            Path fresh = copy.resolve(old.getFileName());
            if (Files.exists(fresh)) {
                if (files.isPosix()) {
                    FolderFiles.shareLike(old, fresh);
                }
                Files.move(fresh, old, StandardCopyOption.ATOMIC_MOVE);
            }
        }
        files.syncNames(
                files.folder()); // or a power cut could bring back the old files, without the writes that follow
        Folders.delete(copy);
    }
}
