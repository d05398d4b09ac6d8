package io.tilefuse.formats.remote;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.formats.files.FileLocation;
import io.tilefuse.formats.files.FileStamp;
import io.tilefuse.formats.files.FolderEntry;
import io.tilefuse.formats.files.KeyStore;
import io.tilefuse.formats.files.OpenBytes;
import io.tilefuse.formats.files.SidecarKind;
import io.tilefuse.formats.remote.RemoteBytes.Opening;
import io.tilefuse.model.SideBySide;
import io.tilefuse.remote.ObjectVersion;
import io.tilefuse.remote.Resource;
import io.tilefuse.remote.Resource.Listed;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A file or a folder of a web server or of S3. Which of the two it is, only a listing or a request may tell. */
public final class RemoteFile implements FolderEntry {
    private final Resource resource;
    private final Optional<Listed> listed;
    private final RemoteBytes bytes;
    private @Nullable RemoteStore store;
    private @Nullable CompletableFuture<List<FileLocation>> sidecars;
    private volatile @Nullable Boolean folder;

    public RemoteFile(Resource resource) {
        this(resource, Optional.empty());
    }

    private RemoteFile(Resource resource, Optional<Listed> listed) {
        this.resource = resource;
        this.listed = listed;
        this.bytes = new RemoteBytes(resource, listed.flatMap(Listed::version), RemoteBytes.PAGE_BYTES);
    }

    @Override
    public String name() {
        return resource.name();
    }

    @Override
    public String path() {
        return resource.path();
    }

    /** Files of one path may differ in their query strings. */
    @Override
    public String sortKey() {
        return resource.hasCredentials() ? this + "?" + resource.credentialsDigest() : toString();
    }

    @Override
    public Optional<String> address() {
        return resource.hasCredentials() ? Optional.empty() : Optional.of(toString());
    }

    /** What credentials fetched is never kept for others, nor taken for what other credentials would fetch. */
    @Override
    public FileStamp ownStamp() {
        if (isFolder()) {
            return store().stamp();
        }
        ObjectVersion version = bytes.version();
        return new FileStamp(version.text(), version.conclusive() && !resource.hasCredentials());
    }

    @Override
    public OpenBytes open() {
        begin();
        return new OpenBytes(bytes.opened(), () -> {});
    }

    /** The search for sidecars overlaps the reading of the header. */
    private void begin() {
        bytes.begin();
        if (SidecarKind.isPicture(name())) {
            searchSidecars();
        }
    }

    @Override
    public List<FileLocation> sidecars() {
        return SideBySide.await(sidecarSearch());
    }

    private synchronized CompletableFuture<List<FileLocation>> sidecarSearch() {
        searchSidecars();
        return Objects.requireNonNull(sidecars);
    }

    private synchronized void searchSidecars() {
        if (sidecars == null || sidecars.isCompletedExceptionally()) {
            sidecars = SideBySide.start(() -> listedSidecars().orElseGet(this::probedSidecars));
        }
    }

    private Optional<List<FileLocation>> listedSidecars() {
        Set<String> names = SidecarKind.consultedFor(name()).collect(Collectors.toSet());
        int dot = name().lastIndexOf('.');
        return resource.listBeside(dot < 0 ? name() + "." : name().substring(0, dot + 1))
                .map(entries -> entries.stream()
                        .filter(entry ->
                                names.contains(entry.name()) && entry.version().isPresent())
                        .<FileLocation>map(entry -> new RemoteFile(resource.sibling(entry.name()), Optional.of(entry)))
                        .toList());
    }

    private List<FileLocation> probedSidecars() {
        List<RemoteFile> guesses = SidecarKind.likelyFor(name())
                .map(resource::sibling)
                .filter(Resource::isAllowed)
                .map(RemoteFile::new)
                .toList();
        guesses.forEach(guess -> guess.bytes.begin());
        // Some servers send the same file whatever the last part of its path says.
        return List.copyOf(guesses.stream()
                .filter(guess -> guess.isFile()
                        && !guess.bytes.version().text().equals(bytes.version().text()))
                .toList());
    }

    /** A page is what a web server sends for a folder, and often for a file that it lacks. */
    private boolean isFile() {
        Opening opening = bytes.opening();
        return opening.refusal().isEmpty() && !opening.webPage();
    }

    @Override
    public boolean isFolder() {
        Boolean known = folder;
        if (known == null) {
            known = listed.map(entry -> entry.version().isEmpty()).orElseGet(this::askIfFolder);
            folder = known;
        }
        return known;
    }

    private boolean askIfFolder() {
        if (resource.endsInSlash() || (name().toLowerCase(Locale.ROOT).endsWith(".zarr") && isZarr())) {
            return true;
        }
        begin();
        return !isFile()
                && (isZarr() || resource.list("").filter(all -> !all.isEmpty()).isPresent());
    }

    @Override
    public boolean isZarr() {
        return store().isZarr();
    }

    private synchronized RemoteStore store() {
        if (store == null) {
            store = new RemoteStore(resource);
        }
        return store;
    }

    @Override
    public boolean exists() {
        return listed.isPresent() || isFolder() || isFile();
    }

    @Override
    public List<FolderEntry> children(String start) {
        return resource
                .list(start)
                .orElseThrow(() -> ErrorCode.BAD_IMPORT
                        .error("the folder %s cannot be listed, and no Zarr store is found there", this)
                        .advise("A web server lists no folders, and a bucket only with the right to."
                                + " Name the files, as in tas_{2023,2024}.nc."))
                .stream()
                .<FolderEntry>map(entry -> new RemoteFile(resource.child(entry.name()), Optional.of(entry)))
                .toList();
    }

    @Override
    public FolderEntry child(String name) {
        return new RemoteFile(resource.child(name));
    }

    @Override
    public Optional<KeyStore> asFolder() {
        return isFolder() ? Optional.of(store()) : Optional.empty();
    }

    @Override
    public int readsAtOnce() {
        return RemoteBytes.READS_AT_ONCE;
    }

    @Override
    public String toString() {
        return resource.toString();
    }
}
