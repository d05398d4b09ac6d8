package io.tilefuse.ingest.join;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.formats.files.FileLocation;
import io.tilefuse.formats.files.LocalFile;
import io.tilefuse.formats.files.ZipMember;
import io.tilefuse.model.StopSignal;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/** A zip archive stands for the data files in it, as a folder does, whatever it is named. */
public final class Archives {
    /** A file, and the path that a pattern reads for it. */
    public record Entry(Path name, FileLocation location) {}

    private Archives() {}

    /** The file itself, unless it is an archive with data files. */
    public static List<Entry> filesFor(Path file, Optional<NamePattern> pattern, Consumer<String> notes) {
        StopSignal.check();
        FileLocation whole = new LocalFile(file);
        Map<Path, FileLocation> members = new LinkedHashMap<>();
        for (ZipMember member : ZipMember.allIn(whole)) {
            try {
                members.put(Path.of(member.toString()), member);
            } catch (InvalidPathException e) {
                throw ErrorCode.BAD_IMPORT
                        .error("%s: this system cannot spell that name", member)
                        .advise("Use a UTF-8 locale, or unpack the archive.");
            }
        }
        List<Path> names = List.copyOf(members.keySet());
        // A pattern that no member matches is about the archive's own name.
        Optional<NamePattern> inside = pattern.filter(parts -> names.stream().anyMatch(parts::matches));
        List<Path> taken = FileList.choose(names, inside);
        if (taken.isEmpty()) {
            return List.of(new Entry(file, whole));
        }
        FileList.notesOn(names, taken, inside.isPresent()).forEach(notes);
        return taken.stream()
                .map(name -> new Entry(inside.isPresent() ? name : file, Objects.requireNonNull(members.get(name))))
                .toList();
    }
}
