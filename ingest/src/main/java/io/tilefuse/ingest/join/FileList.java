package io.tilefuse.ingest.join;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.Import;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.support.Internal;
import io.tilefuse.formats.Formats;
import io.tilefuse.formats.files.LocalFile;
import io.tilefuse.formats.files.SidecarKind;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The files that the paths of an import stand for.
 *
 * @param files in the order of their names. A Zarr folder is one, and so is an archive
 * @param notes tell of the data files in the folders that were left out
 */
@Internal
public record FileList(List<Path> files, List<String> notes) {
    private static final int MOST_FILES = 1_000_000;
    private static final Pattern DATA = Pattern.compile(
            ".*\\.(" + String.join("|", Formats.openedEndings()) + ")", Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

    /** Beside other data, these are lists of the files and previews of them. */
    private static final Pattern PREVIEW = Pattern.compile("(?is).*\\.(csv|tsv|png|jpe?g)");

    /** These cannot be read, but may well hold a part of the series. */
    private static final Pattern FOREIGN = Pattern.compile("(?is).*\\.(gz|bz2|xz|zip|tar|tgz|gri?b2?|hdf4?|jp2)");

    private static final Pattern ZIP = Pattern.compile("(?is).*\\.zip");

    private static final List<String> ZARR_MARKS = List.of("zarr.json", ".zgroup", ".zarray");

    public static FileList of(Import request) {
        Optional<NamePattern> pattern = request.pattern().map(NamePattern::new);
        Set<Path> files = new TreeSet<>();
        Set<Path> others = new TreeSet<>();
        for (Path path : request.paths().stream().map(Path::of).toList()) {
            if (path.toString().contains("*") && Files.notExists(path)) {
                throw ErrorCode.BAD_IMPORT
                        .error("there is no file named %s", path)
                        .advise("The shell leaves a * as it is if it is in quotes, or if no name matches.");
            }
            if (!Files.isDirectory(path) || isZarr(path)) {
                files.add(path);
                continue;
            }
            List<Path> contents = contents(path);
            List<Path> taken = chooseWithArchives(contents, pattern);
            if (taken.isEmpty()) {
                throw nothingIn(path, contents, pattern.isPresent());
            }
            files.addAll(taken);
            others.addAll(contents);
        }
        if (files.isEmpty()) {
            throw ErrorCode.BAD_IMPORT.error("there is no file to import");
        }
        List<Path> data = withoutSidecars(files);
        return new FileList(data, notesOn(others, data, pattern.isPresent()));
    }

    /** The files beside these that say more about them, and must go wherever they are sent. */
    public List<Path> sidecars() {
        return files.stream()
                .map(LocalFile::new)
                .flatMap(file -> file.sidecars().stream().map(sidecar -> Path.of(sidecar.toString())))
                .toList();
    }

    /** A wildcard or a pattern takes in the world files, masks and overviews of its pictures too. */
    private static List<Path> withoutSidecars(Collection<Path> files) {
        Set<String> names = files.stream().map(Path::toString).collect(Collectors.toCollection(HashSet::new));
        for (Path file : files) {
            String name = new LocalFile(file).name();
            String folder = file.toString().substring(0, file.toString().length() - name.length());
            SidecarKind.belongingTo(name).forEach(sidecar -> names.remove(folder + sidecar));
        }
        return files.stream().filter(file -> names.contains(file.toString())).toList();
    }

    static List<String> notesOn(Collection<Path> found, List<Path> taken, boolean byPattern) {
        Set<Path> others = new TreeSet<>(found);
        taken.forEach(others::remove);
        return Stream.concat(
                        note(
                                byPattern
                                        ? "Data files whose names do not match the pattern"
                                        : "Tables and pictures beside the other files",
                                others.stream().filter(FileList::isData).toList()),
                        note(
                                "Files that must first be unpacked or converted",
                                others.stream()
                                        .filter(file ->
                                                FOREIGN.matcher(file.toString()).matches())
                                        .toList()))
                .toList();
    }

    private static Stream<String> note(String kind, List<Path> leftOut) {
        return leftOut.stream()
                .limit(1)
                .map(first -> "%s were left out: %d, such as %s.".formatted(kind, leftOut.size(), first));
    }

    /** Archives count only where there is no other data, which may well have been unpacked from them. */
    private static List<Path> chooseWithArchives(List<Path> contents, Optional<NamePattern> pattern) {
        List<Path> taken = choose(contents, pattern);
        return taken.isEmpty()
                ? contents.stream()
                        .filter(file -> ZIP.matcher(file.toString()).matches())
                        .toList()
                : taken;
    }

    static List<Path> choose(List<Path> contents, Optional<NamePattern> pattern) {
        if (pattern.isPresent()) {
            return withoutSidecars(contents).stream()
                    .filter(file -> pattern.get().matches(new LocalFile(file).path()))
                    .toList();
        }
        List<Path> data = contents.stream().filter(FileList::isData).toList();
        List<Path> main = data.stream()
                .filter(file -> !PREVIEW.matcher(file.toString()).matches())
                .toList();
        return main.isEmpty() ? data : main;
    }

    private static boolean isData(Path file) {
        return DATA.matcher(file.toString()).matches() || Files.isDirectory(file);
    }

    private static RasqlException nothingIn(Path folder, List<Path> contents, boolean byPattern) {
        return ErrorCode.BAD_IMPORT
                .error(
                        "the folder %s holds no file %s",
                        folder, byPattern ? "whose name matches the pattern" : "that ends in .nc, .tif or the like")
                .advise(contents.stream()
                        .min(Comparator.naturalOrder())
                        .map(first -> "Its first file is " + folder.relativize(first) + ".")
                        .orElse("It is empty."));
    }

    public static boolean isZarr(Path folder) {
        return ZARR_MARKS.stream().anyMatch(mark -> Files.exists(folder.resolve(mark)));
    }

    /** All that is not hidden, at any depth. A link to a folder is not followed. */
    private static List<Path> contents(Path folder) {
        List<Path> found = new ArrayList<>();
        Deque<Path> folders = new ArrayDeque<>(List.of(folder));
        while (!folders.isEmpty()) {
            Path next = folders.pop();
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(next, "[!.]*")) {
                for (Path entry : entries) {
                    if (!Files.isDirectory(entry) || isZarr(entry)) {
                        found.add(entry);
                    } else if (!Files.isSymbolicLink(entry)) {
                        folders.push(entry);
                    }
                }
            } catch (IOException e) {
                throw ErrorCode.BAD_IMPORT.error("the folder %s cannot be read", next);
            }
            if (found.size() > MOST_FILES) {
                throw ErrorCode.LIMIT_EXCEEDED.error("the folder %s holds more than %d files", folder, MOST_FILES);
            }
        }
        return found;
    }
}
