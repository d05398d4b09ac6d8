package io.tilefuse.formats.listing;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Internal;
import io.tilefuse.formats.files.FileLocation;
import io.tilefuse.formats.files.ZipMember;
import io.tilefuse.formats.stac.StacAsset;
import io.tilefuse.formats.stac.StacDocument;
import io.tilefuse.model.SideBySide;
import io.tilefuse.model.StopSignal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The files that some paths stand for. Each statement makes its own, because a location is one version of a file. */
@Internal
public final class FileList {
    /**
     * A file to read.
     *
     * @param path what a pattern reads for it: its own, or that of its archive if no member of that matches
     * @param asset what a STAC item says of it
     */
    public record Member(String path, FileLocation location, Optional<StacAsset> asset) {
        public Member(String path, FileLocation location) {
            this(path, location, Optional.empty());
        }
    }

    private final List<FileLocation> files;
    private final FileChoice choice;
    private final FileResolver resolver;
    private final List<String> notes;
    private Optional<FileLocation> unfinishedPage = Optional.empty();

    FileList(List<? extends FileLocation> files, FileChoice choice, FileResolver resolver, List<String> notes) {
        this.resolver = resolver;
        this.files = List.copyOf(files);
        this.choice = choice;
        this.notes = new ArrayList<>(notes);
    }

    /** In the order of their names. A Zarr store is one, and so is an archive. */
    public List<FileLocation> files() {
        return files;
    }

    /** These tell of the data files that were left out: in folders and, after {@link #unpacked}, in archives. */
    public List<String> notes() {
        return Collections.unmodifiableList(notes);
    }

    /** After {@link #unpacked}, refuses a part of a STAC search. It is for those who cannot show the {@link #notes}. */
    public void requireWholeSearch() {
        unfinishedPage.ifPresent(page -> {
            throw ErrorCode.BAD_IMPORT
                    .error("%s is one page of a search, and the answer would lack the items of the others", page)
                    .advise(
                            "Save all the items in one file, as item_collection() of pystac-client does. To take this page alone, import or link it, or delete its next link.");
        });
    }

    /** The most that any of the files asks for. */
    public int readsAtOnce() {
        return files.stream().mapToInt(FileLocation::readsAtOnce).max().orElse(1);
    }

    /**
     * The files, with each zip archive replaced by the data files in it, whatever it is named, and STAC items by their
     * assets. It opens them all.
     *
     * @param assets the keys of those that are wanted, or none for all that hold data
     */
    public List<Member> unpacked(List<String> assets) {
        return assets(assets).orElseGet(this::withoutArchives);
    }

    /** The assets, if there are STAC documents among the files. */
    public Optional<List<Member>> assets(List<String> keys) {
        List<Boolean> documents =
                SideBySide.map(files, readsAtOnce(), file -> !FileChoice.isData(file) && StacDocument.isJson(file));
        if (!documents.contains(true)) {
            return Optional.empty();
        }
        Map<Boolean, List<FileLocation>> byKind = IntStream.range(0, files.size())
                .boxed()
                .collect(
                        Collectors.partitioningBy(documents::get, Collectors.mapping(files::get, Collectors.toList())));
        StacAssets found = new StacAssets(resolver, keys, byKind.getOrDefault(false, List.of()));
        byKind.getOrDefault(true, List.of()).forEach(found::add);
        unfinishedPage = found.unfinishedPage();
        unfinishedPage.ifPresent(
                page -> notes.add(page + " is one page of a search. The pages that follow were not fetched."));
        return Optional.of(found.members());
    }

    private List<Member> withoutArchives() {
        List<List<ZipMember>> contents = SideBySide.map(files, readsAtOnce(), file -> {
            StopSignal.check();
            return ZipMember.allIn(file);
        });
        List<Member> members = new ArrayList<>();
        for (int n = 0; n < files.size(); n++) {
            members.addAll(membersOf(files.get(n), contents.get(n)));
        }
        return members;
    }

    private List<Member> membersOf(FileLocation file, List<ZipMember> contents) {
        boolean matching = choice.pattern()
                .filter(pattern -> contents.stream().map(ZipMember::path).anyMatch(pattern))
                .isPresent();
        FileChoice inside = matching ? choice : new FileChoice(Optional.empty());
        List<ZipMember> taken = inside.data(contents);
        if (taken.isEmpty()) {
            return List.of(new Member(file.path(), file));
        }
        notes.addAll(inside.notesOn(contents, taken));
        return taken.stream()
                .map(member -> new Member(matching ? member.path() : file.path(), member))
                .toList();
    }
}
