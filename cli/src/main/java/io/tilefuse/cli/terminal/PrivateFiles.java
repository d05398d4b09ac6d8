package io.tilefuse.cli.terminal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/** Files that other accounts of the machine must not read, such as those with the text of queries. */
public final class PrivateFiles {
    private static final Set<PosixFilePermission> OWNER_ONLY = PosixFilePermissions.fromString("rw-------");

    private PrivateFiles() {}

    /** What to create such a file with, so that it is never open to others. */
    public static FileAttribute<?>[] attributes(Path file) {
        return havePermissions(file)
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(OWNER_ONLY)}
                : new FileAttribute<?>[0];
    }

    /** Creates the file if it is missing, and else shuts others out of it. A device, such as /dev/null, is left alone. */
    public static void claim(Path file) throws IOException {
        if (Files.notExists(file)) {
            Files.createDirectories(file.toAbsolutePath().getParent());
            Files.createFile(file, attributes(file));
        } else if (Files.isRegularFile(file) && havePermissions(file)) {
            Files.setPosixFilePermissions(file, OWNER_ONLY);
        }
    }

    /** Gives a file that will replace another that one's permissions, so that what was private stays so. */
    public static void inherit(Path replaced, Path replacement) throws IOException {
        if (Files.exists(replaced) && havePermissions(replaced)) {
            Files.setPosixFilePermissions(replacement, Files.getPosixFilePermissions(replaced));
        }
    }

    private static boolean havePermissions(Path file) {
        return file.getFileSystem().supportedFileAttributeViews().contains("posix");
    }
}
