package io.tilefuse.formats.io;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.support.FileErrors;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** The bytes of one version of a file. A read that finds the file cut, rewritten, replaced or deleted fails. */
public final class FileBytes implements Bytes, AutoCloseable {
    /** The JDK reads through a native buffer as large as the request, and keeps that buffer for the thread. */
    private static final int MOST_PER_READ = 256 * 1024;

    private final Path path;
    private final FileChannel channel;
    private final DiskVersion version;

    private FileBytes(Path path, DiskVersion version) throws IOException {
        this.path = path;
        this.version = version;
        this.channel = FileChannel.open(path);
    }

    public static FileBytes open(Path path) {
        return open(path, versionOf(path));
    }

    public static DiskVersion versionOf(Path path) {
        try {
            return DiskVersion.settled(path);
        } catch (IOException e) {
            throw unreadable(path, FileErrors.reason(e));
        }
    }

    public static FileBytes open(Path path, DiskVersion version) {
        if (Files.exists(path) && !Files.isRegularFile(path)) {
            throw unreadable(path, Files.isDirectory(path) ? "it is a folder" : "it is not a regular file");
        }
        try {
            return new FileBytes(path, version);
        } catch (IOException e) {
            throw unreadable(path, FileErrors.reason(e));
        }
    }

    @Override
    public long size() {
        return version.size();
    }

    @Override
    public void read(long position, ByteBuffer into) {
        readRuns(position, into.remaining(), 0, into);
    }

    @Override
    public void readRuns(long position, int length, long pitch, ByteBuffer into) {
        try {
            for (long at = position; into.hasRemaining(); at += pitch) {
                readFully(channel, Objects.checkFromIndexSize(at, length, size()), into.slice(into.position(), length));
                into.position(into.position() + length);
            }
            // A file is dated before it is written, so a look after the read covers the read.
            if (!DiskVersion.of(path).isSameAs(version)) {
                throw changed(path, "it changed");
            }
        } catch (EOFException e) {
            throw changed(path, "it became shorter");
        } catch (IOException e) {
            throw unreadable(path, FileErrors.reason(e));
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void readFully(FileChannel channel, long position, ByteBuffer into) throws IOException {
        for (long at = position; into.hasRemaining(); ) {
            int count = channel.read(into.slice(into.position(), Math.min(into.remaining(), MOST_PER_READ)), at);
            if (count < 0) {
                throw new EOFException();
            }
            into.position(into.position() + count);
            at += count;
        }
    }

    /** For a file or a URL that is no longer the version that a statement began with. */
    public static RasqlException changed(Object file, String how) {
        return ErrorCode.CONVERSION_FAILED
                .error("cannot read %s: %s while it was being read", file, how)
                .advise("Run the statement again once nothing writes to it.");
    }

    private static RasqlException unreadable(Path path, String cause) {
        return ErrorCode.CONVERSION_FAILED.error("cannot read %s: %s", path, cause);
    }
}
