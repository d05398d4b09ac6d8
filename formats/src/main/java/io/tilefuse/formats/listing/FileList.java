package io.tilefuse.formats.listing;

import io.tilefuse.api.support.Internal;
import io.tilefuse.formats.files.FileLocation;
import io.tilefuse.formats.files.ZipMember;
import io.tilefuse.model.SideBySide;
import io.tilefuse.model.StopSignal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The files that some paths stand for. Each statement makes its own, because a location is one version of a file. */
@Internal
public final class FileList {
    /**
     * A file to read.
     *
     * @param path what a pattern reads for it: its own, or that of its archive if no member of that matches
     */
    public record Member(String path, FileLocation location) {}

    private final List<FileLocation> files;
    private final FileChoice choice;
    private final List<String> notes;

    FileList(List<? extends FileLocation> files, FileChoice choice, List<String> notes) {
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

    /** The most that any of the files asks for. */
    public int readsAtOnce() {
        return files.stream().mapToInt(FileLocation::readsAtOnce).max().orElse(1);
    }

    /** The files, with each zip archive replaced by the data files in it, whatever it is named. It opens them all. */
    public List<Member> unpacked() {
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
