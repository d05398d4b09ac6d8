package io.tilefuse.formats.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * What a file system tells of the version of a file. Times are in nanoseconds.
 *
 * @param changed when anything was last done to it. A program can set the time of modification back, but not this one
 * @param number of its inode, where there are such
 */
public record DiskVersion(long size, long modified, long changed, long number) {
    /** Kernels date files by a clock that ticks at least this often. */
    private static final long TICK = TimeUnit.MILLISECONDS.toNanos(11);

    public static DiskVersion of(Path path) throws IOException {
        if (!path.getFileSystem().supportedFileAttributeViews().contains("unix")) {
            BasicFileAttributes basic = Files.readAttributes(path, BasicFileAttributes.class);
            long modified = nanos(basic.lastModifiedTime());
            return new DiskVersion(basic.size(), modified, modified, 0);
        }
        Map<String, Object> unix = Files.readAttributes(path, "unix:size,lastModifiedTime,ctime,ino");
        return new DiskVersion(
                (Long) Objects.requireNonNull(unix.get("size")),
                nanos((FileTime) Objects.requireNonNull(unix.get("lastModifiedTime"))),
                nanos((FileTime) Objects.requireNonNull(unix.get("ctime"))),
                (Long) Objects.requireNonNull(unix.get("ino")));
    }

    /** A second write within the tick of the first would leave no trace, so this lets that tick pass. */
    public static DiskVersion settled(Path path) throws IOException {
        DiskVersion version = of(path);
        long age = now() - version.changed;
        if (Math.abs(age) >= TICK) {
            return version;
        }
        LockSupport.parkNanos(TICK - age);
        return of(path);
    }

    public static long now() {
        return TimeUnit.MILLISECONDS.toNanos(System.currentTimeMillis());
    }

    private static long nanos(FileTime time) {
        return time.to(TimeUnit.NANOSECONDS);
    }

    /** Spelled out, because a record's own comparison takes long to start, and this one follows every read. */
    public boolean isSameAs(DiskVersion other) {
        return size == other.size && modified == other.modified && changed == other.changed && number == other.number;
    }

    public String text() {
        return String.join(
                "-",
                Long.toString(size),
                Long.toHexString(modified),
                Long.toHexString(changed),
                Long.toHexString(number));
    }
}
