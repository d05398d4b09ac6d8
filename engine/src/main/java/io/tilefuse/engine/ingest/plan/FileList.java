package io.tilefuse.engine.ingest.plan;

import io.tilefuse.api.Import;
import io.tilefuse.formats.Formats;
import io.tilefuse.model.ErrorCode;
import io.tilefuse.model.Internal;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * The files that the paths of an import stand for.
 *
 * @param files in the order of their names. A Zarr folder is one
 * @param passedOver data files in the folders whose names do not match the pattern
 */
@Internal
public record FileList(List<Path> files, int passedOver) {
    private static final int MOST_FILES = 1_000_000;
    private static final Pattern DATA = Pattern.compile(
            ".*\\.(" + String.join("|", Formats.openedEndings()) + ")", Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    private static final List<String> ZARR_MARKS = List.of("zarr.json", ".zgroup", ".zarray");

    public static FileList of(Import request) {
        Optional<NamePattern> pattern = request.pattern().map(NamePattern::new);
        SortedSet<Path> files = new TreeSet<>();
        int passedOver = 0;
        for (Path path : request.files()) {
            if (path.toString().contains("*") && Files.notExists(path)) {
                throw ErrorCode.BAD_IMPORT
                        .error("there is no file named %s", path)
                        .advise("The shell leaves a * as it is if it is in quotes, or if no name matches.");
            }
            if (!Files.isDirectory(path) || isZarr(path)) {
                files.add(path);
                continue;
            }
            int taken = 0;
            List<Path> contents = contents(path);
            for (Path file : contents) {
                boolean isData =
                        Files.isDirectory(file) || DATA.matcher(file.toString()).matches();
                if (pattern.map(names -> names.matches(file)).orElse(isData)) {
                    files.add(file);
                    taken++;
                } else if (isData) {
                    passedOver++;
                }
            }
            if (taken == 0) {
                throw ErrorCode.BAD_IMPORT
                        .error(
                                "the folder %s holds no file %s",
                                path,
                                pattern.isPresent()
                                        ? "whose name matches the pattern"
                                        : "that ends in .nc, .tif or the like")
                        .advise(contents.stream()
                                .min(Comparator.naturalOrder())
                                .map(first -> "Its first file is " + path.relativize(first) + ".")
                                .orElse("It is empty."));
            }
        }
        if (files.isEmpty()) {
            throw ErrorCode.BAD_IMPORT.error("there is no file to import");
        }
        return new FileList(List.copyOf(files), passedOver);
    }

    /** What the user should know, if anything. */
    public Optional<String> note() {
        return passedOver == 0
                ? Optional.empty()
                : Optional.of("Data files whose names do not match the pattern were left out: " + passedOver + ".");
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
