package io.tilefuse.storage.h2;

import io.tilefuse.api.StorageException;
import io.tilefuse.storage.jdbc.Schema;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** The files of a database's folder. What is made here is its owner's alone, since it holds the hashes of passwords. */
record FolderFiles(Path folder) {
    Path data() {
        return folder.resolve("tilefuse.mv.db");
    }

    Path checkpoint() {
        return folder.resolve("tilefuse.checkpoint");
    }

    private Path formatFile() {
        return folder.resolve("tilefuse.format");
    }

    private Path repairMark() {
        return folder.resolve("tilefuse.unrepaired");
    }

    /** Makes the folder, unless it is there. */
    void create() throws IOException {
        String path = folder.toString().replace(File.separatorChar, '/');
        if (path.contains(";") || path.contains("\\")) {
            throw new StorageException("cannot keep a database in " + folder
                    + ": its path has a ';' or a '\\'. Choose another folder, or use a symbolic link to this one.");
        }
        if (Files.isDirectory(folder)) {
            return;
        }
        if (Files.exists(folder)) {
            throw new StorageException("cannot keep a database in " + folder + ": it is a file, not a folder");
        }
        Files.createDirectories(folder, permissions("rwx------"));
        syncNames(folder.resolve(".."));
    }

    /** Makes an empty file, unless it is there. It also protects a database in a folder that others may read. */
    void createPrivate(Path file) throws IOException {
        try {
            Files.createFile(file, permissions("rw-------"));
        } catch (FileAlreadyExistsException kept) {
            return;
        }
        if (!file.equals(data()) && isPosix() && Files.exists(data())) {
            shareLike(data(), file);
        }
        syncNames(folder);
    }

    /** Format 1 let everyone read the data. Whoever may not also write it could never open it, and needs no access. */
    void hideFromReaders() throws IOException {
        for (Path file : isPosix() ? List.of(data(), checkpoint()) : List.<Path>of()) {
            String letters = PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
            String hidden = letters.substring(0, 3) + letters.substring(3).replaceAll("r-.", "---");
            try {
                Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(hidden));
            } catch (FileSystemException notOurs) {
                System.getLogger(FolderFiles.class.getName()).log(System.Logger.Level.DEBUG, "kept a file", notOurs);
            }
        }
    }

    /** Whoever could use one file can use the other, as far as this process may arrange that. */
    static void shareLike(Path model, Path file) throws IOException {
        PosixFileAttributes wanted = Files.readAttributes(model, PosixFileAttributes.class);
        PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
        try {
            view.setGroup(wanted.group());
            view.setPermissions(wanted.permissions());
            view.setOwner(wanted.owner());
        } catch (FileSystemException notPermitted) {
            System.getLogger(FolderFiles.class.getName()).log(System.Logger.Level.DEBUG, "kept a file", notPermitted);
        }
    }

    /** Empty until the database has been created. A newer format is refused. */
    OptionalInt format() throws IOException {
        return Files.exists(formatFile())
                ? OptionalInt.of(Schema.formatOf(Files.readString(formatFile()).strip(), folder))
                : OptionalInt.empty();
    }

    void writeFormat() throws IOException {
        Path draft = folder.resolve("tilefuse.format.new");
        Files.writeString(
                draft,
                Schema.FORMAT + "\n",
                StandardOpenOption.CREATE,
                StandardOpenOption.TRUNCATE_EXISTING,
                StandardOpenOption.SYNC);
        Files.move(draft, formatFile(), StandardCopyOption.ATOMIC_MOVE);
        syncNames(folder);
    }

    boolean needsRepair() {
        return Files.exists(repairMark());
    }

    void markForRepair() throws IOException {
        createPrivate(repairMark());
    }

    void markRepaired() throws IOException {
        Files.delete(repairMark());
    }

    /** Makes durable which files a folder has. Only POSIX systems need that, or can do it. */
    void syncNames(Path directory) throws IOException {
        if (isPosix() && Files.isReadable(directory)) {
            try (FileChannel channel = FileChannel.open(directory, StandardOpenOption.READ)) {
                channel.force(true);
            }
        }
    }

    boolean isPosix() {
        return folder.getFileSystem().supportedFileAttributeViews().contains("posix");
    }

    private FileAttribute<?>[] permissions(String letters) {
        return isPosix()
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(letters))
                }
                : new FileAttribute<?>[0];
    }

    StorageException cannotOpen(String reason, @Nullable Exception cause) {
        String message = "cannot open the database in " + folder + ": " + reason;
        return cause == null ? new StorageException(message) : new StorageException(message, cause);
    }
}
