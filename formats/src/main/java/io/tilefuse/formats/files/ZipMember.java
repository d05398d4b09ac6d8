package io.tilefuse.formats.files;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.io.Spool;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;

/** A file in a zip archive. The members of one archive share its list of entries, and each opens it anew. */
public final class ZipMember implements FileLocation {
    private static final int SIGNATURE = 0x504b0304;
    private static final long SPOOL_MEMORY = 8 << 20;

    /** These make an archive one thing: a Zarr store, or an office document. */
    private static final Pattern WHOLE =
            Pattern.compile("(?s)(.*/)?(zarr\\.json|\\.zgroup|\\.zarray)|\\[Content_Types]\\.xml|mimetype");

    private static final Pattern ADDRESS = Pattern.compile("(?s)zip:([^:]*):(.*)");

    private final FileLocation archive;
    private final Map<String, ZipDirectory.Entry> entries;
    private final String key;

    private ZipMember(FileLocation archive, Map<String, ZipDirectory.Entry> entries, String key) {
        this.archive = archive;
        this.entries = entries;
        this.key = key;
    }

    /** Those that are not hidden, by name. There are none unless the file is a zip archive of separate files. */
    public static List<ZipMember> allIn(FileLocation file) {
        if (file.isFolder()) {
            return List.of();
        }
        try (OpenBytes open = file.open()) {
            Bytes zip = open.bytes();
            if (zip.size() < Integer.BYTES
                    || ByteBuffer.wrap(KeyStore.whole(zip.slice(0, Integer.BYTES), Integer.BYTES))
                                    .getInt()
                            != SIGNATURE) {
                return List.of();
            }
            Map<String, ZipDirectory.Entry> entries = file.naming(() -> ZipDirectory.read(zip));
            return entries.keySet().stream().anyMatch(WHOLE.asMatchPredicate())
                    ? List.of()
                    : entries.keySet().stream()
                            .filter(ZipDirectory::isVisibleFile)
                            .map(key -> new ZipMember(file, entries, key))
                            .toList();
        }
    }

    /** The address of the archive, if this is the {@link #address} of a member. */
    public static Optional<String> archiveOf(String address) {
        return Optional.of(ADDRESS.matcher(address)).filter(Matcher::matches).map(parts -> parts.group(2));
    }

    /** The member that has this {@link #address}, if it is one of a member. The finder is given that of its archive. */
    public static Optional<FileLocation> at(String address, Function<String, FileLocation> finder) {
        Matcher parts = ADDRESS.matcher(address);
        if (!parts.matches()) {
            return Optional.empty();
        }
        FileLocation archive = finder.apply(parts.group(2));
        String key = URLDecoder.decode(parts.group(1), StandardCharsets.UTF_8);
        return Optional.of(allIn(archive).stream()
                .filter(member -> member.key.equals(key))
                .findFirst()
                .orElseThrow(() -> ErrorCode.CONVERSION_FAILED.error("%s no longer holds %s", archive, key)));
    }

    @Override
    public Optional<String> address() {
        return archive.address().map(whole -> "zip:" + URLEncoder.encode(key, StandardCharsets.UTF_8) + ":" + whole);
    }

    @Override
    public String path() {
        return archive.path() + "/" + key;
    }

    @Override
    public FileStamp ownStamp() {
        return archive.ownStamp();
    }

    @Override
    public String name() {
        return key.substring(key.lastIndexOf('/') + 1);
    }

    /** A member that is merely stored is read in place. Any other is first inflated, to disk if it is large. */
    @Override
    public OpenBytes open() {
        ZipDirectory.Entry entry = Objects.requireNonNull(entries.get(key));
        OpenBytes zip = archive.open();
        Spool inflated = new Spool(SPOOL_MEMORY);
        Runnable release = () -> {
            try (zip) {
                inflated.close();
            }
        };
        try {
            Bytes packed = ZipDirectory.packed(zip.bytes(), entry);
            Bytes content = entry.deflated() ? inflate(packed, entry.size(), inflated) : packed;
            entry.verify(content);
            return new OpenBytes(content, release);
        } catch (RuntimeException e) {
            release.run();
            throw e;
        }
    }

    private static Bytes inflate(Bytes packed, long size, Spool into) {
        Inflater inflater = new Inflater(true);
        byte[] buffer = new byte[1 << 16];
        try (InputStream in = new InflaterInputStream(packed.open(), inflater, buffer.length)) {
            for (int count = in.read(buffer); count >= 0 && into.size() <= size; count = in.read(buffer)) {
                into.write(buffer, 0, count);
            }
            return into;
        } catch (ZipException | EOFException e) {
            throw ErrorCode.CONVERSION_FAILED.error("the zip file is damaged: this entry does not inflate");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            inflater.end();
        }
    }

    @Override
    public List<FileLocation> sidecars() {
        String folder = key.substring(0, key.lastIndexOf('/') + 1);
        return SidecarKind.consultedFor(name())
                .map(folder::concat)
                .filter(entries::containsKey)
                .<FileLocation>map(other -> new ZipMember(archive, entries, other))
                .toList();
    }

    @Override
    public boolean isFolder() {
        return false;
    }

    @Override
    public int readsAtOnce() {
        return archive.readsAtOnce();
    }

    @Override
    public Optional<KeyStore> asFolder() {
        return Optional.empty();
    }

    @Override
    public String toString() {
        return archive + "/" + key;
    }
}
