package io.tilefuse.storage.h2;

import io.tilefuse.api.StorageException;
import io.tilefuse.model.FileErrors;
import io.tilefuse.storage.jdbc.BaseDatabase;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.time.Duration;
import java.util.function.BiConsumer;

/** Replaces a folder's database by a copy of it. Wherever a crash falls, the folder has the whole of one of them. */
public final class FolderRewrite {
    private static final String SUBFOLDER = "tilefuse.compacting";

    private FolderRewrite() {}

    /** Has the copier fill its second database from its first. */
    public static void run(Path folder, Duration lockWait, BiConsumer<BaseDatabase, BaseDatabase> copier) {
        Path scratch = folder.resolve(SUBFOLDER);
        H2Folder original = H2Folder.open(folder, lockWait);
        Connections connections = new Connections(original);
        try (BaseDatabase source = H2Folder.databaseOver(connections)) {
            try {
                delete(scratch);
                try (BaseDatabase target = H2Folder.openDatabase(scratch, Duration.ZERO)) {
                    copier.accept(source, target);
                }
                connections.disconnect();
                original.closeFile();
                replace(H2Folder.dataFile(scratch), H2Folder.dataFile(folder));
            } finally {
                delete(scratch);
            }
        } catch (IOException failure) {
            throw new StorageException(
                    "cannot compact the database in " + folder + ": " + FileErrors.reason(failure), failure);
        }
    }

    private static void replace(Path fresh, Path old) throws IOException {
        force(fresh, StandardOpenOption.WRITE);
        boolean posix = Files.getFileStore(old).supportsFileAttributeView(PosixFileAttributeView.class);
        if (posix) {
            PosixFileAttributes was = Files.readAttributes(old, PosixFileAttributes.class);
            Files.setOwner(Files.setPosixFilePermissions(fresh, was.permissions()), was.owner());
        }
        Files.move(fresh, old, StandardCopyOption.ATOMIC_MOVE);
        if (posix) {
            // Or a power cut could bring back the old file, without the writes that follow.
            force(old.toAbsolutePath().resolveSibling("."), StandardOpenOption.READ);
        }
    }

    private static void force(Path path, OpenOption mode) throws IOException {
        try (FileChannel channel = FileChannel.open(path, mode)) {
            channel.force(true);
        }
    }

    private static void delete(Path scratch) throws IOException {
        if (Files.exists(scratch)) {
            try (DirectoryStream<Path> files = Files.newDirectoryStream(scratch)) {
                for (Path file : files) {
                    Files.delete(file);
                }
            }
            Files.delete(scratch);
        }
    }
}
