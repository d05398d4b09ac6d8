package io.tilefuse.formats.listing;

import io.tilefuse.formats.Formats;
import io.tilefuse.formats.files.FileLocation;
import io.tilefuse.formats.files.SidecarKind;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells the data in a folder or an archive from what else lies there.
 *
 * @param pattern takes the {@linkplain FileLocation#path paths} that are wanted. Without one, endings decide, and the first bytes of
 *     a file that has none
 */
record FileChoice(Optional<Predicate<String>> pattern) {
    private static final Pattern DATA = Pattern.compile(
            ".*\\.(" + String.join("|", Formats.openedEndings()) + ")", Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

    /** Beside other data, these are lists of the files and previews of them. */
    private static final Pattern PREVIEW = Pattern.compile("(?is).*\\.(csv|tsv|png|jpe?g)");

    /** These cannot be read, but may well hold a part of the series. */
    private static final Pattern FOREIGN = Pattern.compile("(?is).*\\.(gz|bz2|xz|zip|tar|tgz|hdf4?)");

    /** NCEP, ECMWF and cfgrib each put a list of its messages beside a GRIB file. */
    private static final Pattern GRIB_INDEX = Pattern.compile("(?is).*\\.(idx|index)");

    /** Such as WRF's {@code wrfout_d01_2020-01-01_00:00:00}, or NCEP's {@code gfs.t00z.pgrb2.0p25.f000}. */
    private static final Pattern WITHOUT_ENDING = Pattern.compile("(?s)[^.]*|.*\\.(\\p{Alpha}?\\d{2,}|[^.]{8,})");

    private static final Pattern ZIP = Pattern.compile("(?is).*\\.zip");

    /** Each once, by name. */
    static <T extends FileLocation> List<T> inOrder(Collection<T> files) {
        Map<String, T> byName = new TreeMap<>();
        files.forEach(file -> byName.putIfAbsent(file.sortKey(), file));
        return List.copyOf(byName.values());
    }

    /** A wildcard or a pattern takes in the world files, masks and overviews of its pictures too. */
    static <T extends FileLocation> List<T> withoutSidecars(List<T> files) {
        Set<String> names = files.stream().map(Object::toString).collect(Collectors.toCollection(HashSet::new));
        for (FileLocation file : files) {
            String whole = file.toString();
            String folder =
                    whole.substring(0, Math.max(0, whole.length() - file.name().length()));
            SidecarKind.belongingTo(file.name()).forEach(sidecar -> names.remove(folder + sidecar));
        }
        return files.stream()
                .filter(file -> names.contains(file.toString()))
                .filter(named(GRIB_INDEX).negate())
                .toList();
    }

    /** Archives count only where there is no other data, which may well have been unpacked from them. */
    <T extends FileLocation> List<T> dataOrArchives(List<T> contents) {
        List<T> taken = data(contents);
        return taken.isEmpty() ? contents.stream().filter(named(ZIP)).toList() : taken;
    }

    <T extends FileLocation> List<T> data(List<T> contents) {
        if (pattern.isPresent()) {
            return withoutSidecars(contents).stream()
                    .filter(file -> pattern.get().test(file.path()))
                    .toList();
        }
        List<T> data = contents.stream().filter(FileChoice::isData).toList();
        List<T> main = data.stream().filter(named(PREVIEW).negate()).toList();
        return main.isEmpty() ? data : main;
    }

    /** Tells of the data files that were found but not taken. */
    List<String> notesOn(List<? extends FileLocation> found, List<? extends FileLocation> taken) {
        Set<String> names = taken.stream().map(Object::toString).collect(Collectors.toSet());
        List<? extends FileLocation> others = inOrder(
                found.stream().filter(file -> !names.contains(file.toString())).toList());
        return Stream.concat(
                        note(
                                pattern.isPresent()
                                        ? "Data files whose names do not match the pattern"
                                        : "Tables and pictures beside the other files",
                                others.stream().filter(FileChoice::isData).toList()),
                        note(
                                "Files that must first be unpacked or converted",
                                others.stream().filter(named(FOREIGN)).toList()))
                .toList();
    }

    private static Stream<String> note(String kind, List<? extends FileLocation> leftOut) {
        return leftOut.stream()
                .limit(1)
                .map(first -> "%s were left out: %d, such as %s.".formatted(kind, leftOut.size(), first));
    }

    static boolean isData(FileLocation file) {
        return named(DATA).test(file)
                || file.isFolder()
                || (named(WITHOUT_ENDING).test(file) && Formats.isRecognised(file));
    }

    private static Predicate<FileLocation> named(Pattern names) {
        return file -> names.matcher(file.name()).matches();
    }
}
