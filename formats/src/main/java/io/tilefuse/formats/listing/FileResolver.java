package io.tilefuse.formats.listing;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.FileAccess;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.support.Credentials;
import io.tilefuse.api.support.FileErrors;
import io.tilefuse.api.support.Internal;
import io.tilefuse.formats.files.FileLocation;
import io.tilefuse.formats.files.FolderEntry;
import io.tilefuse.formats.files.LocalFile;
import io.tilefuse.formats.files.ZipMember;
import io.tilefuse.formats.remote.RemoteFile;
import io.tilefuse.model.SideBySide;
import io.tilefuse.remote.Network;
import io.tilefuse.remote.Patience;
import java.io.IOException;
import java.net.URL;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The one way from what a user typed to locations, under a policy of what may be read. */
@Internal
public final class FileResolver {
    private static final Pattern URL = Pattern.compile("(?s)[A-Za-z][A-Za-z0-9+.-]+://.*");
    private static final Pattern WEB = Pattern.compile("(?is)(https?://[^/?#]*)([^?#]*)(.*)");

    private final FileAccess access;
    private @Nullable Network network;

    public FileResolver(FileAccess access) {
        this.access = access;
    }

    /** One that does not take its settings for URLs from this process. */
    public FileResolver(FileAccess access, Map<String, String> environment, Patience patience) {
        this.access = access;
        this.network = new Network(access, environment, patience);
    }

    public static boolean isUrl(String text) {
        return URL.matcher(text).matches();
    }

    private synchronized Network network() {
        if (network == null) {
            network = new Network(access, System.getenv(), Patience.USUAL);
        }
        return network;
    }

    /**
     * The files that names, folders, globs and URLs stand for.
     *
     * @param pattern chooses among the files of a folder, by their {@linkplain FileLocation#path paths}
     */
    public FileList list(List<String> typed, Optional<Predicate<String>> pattern) {
        return choose(typed.stream().flatMap(text -> expand(text).stream()).toList(), new FileChoice(pattern));
    }

    /** The present version of what has this {@linkplain FileLocation#address address}. No character is a wildcard. */
    public FileLocation find(String address) {
        return ZipMember.at(address, this::entry).orElseGet(() -> entry(address));
    }

    private FolderEntry entry(String name) {
        if (isUrl(name)) {
            return new RemoteFile(network().resource(name));
        }
        try {
            return new LocalFile(access.resolve(name), access);
        } catch (IOException e) {
            throw ErrorCode.CONVERSION_FAILED.error("cannot read %s: %s", name, FileErrors.reason(e));
        } catch (InvalidPathException e) {
            throw ErrorCode.CONVERSION_FAILED.error("cannot read %s: %s", name, e.getReason());
        }
    }

    private List<FolderEntry> expand(String text) {
        if (text.isBlank()) {
            throw ErrorCode.BAD_IMPORT.error("the name of a file is empty");
        }
        Matcher web = WEB.matcher(text);
        if (web.matches()) {
            return onTheWeb(web.group(1), web.group(2), web.group(3));
        }
        List<String> alternatives = Glob.alternatives(text);
        if (alternatives.stream().anyMatch(each -> each.contains("://") && !isUrl(each))) {
            throw ErrorCode.BAD_IMPORT
                    .error("%s is neither a path nor a URL", Credentials.quoted(text))
                    .advise("A URL starts with http://, https:// or s3://. Put nothing before that, not even a blank.");
        }
        if ((alternatives.size() == 1 && Glob.firstWildcard(text) < 0) || isTakenLiterally(text)) {
            return List.of(entry(text));
        }
        List<FolderEntry> found =
                alternatives.stream().flatMap(each -> matching(each).stream()).toList();
        if (found.isEmpty()) {
            throw ErrorCode.BAD_IMPORT
                    .error("no file matches %s", text)
                    .advise("A * stands for a part of one name, and ** for any number of folders.");
        }
        return found;
    }

    /** A web server lists nothing, so only braces stand for several files. */
    private List<FolderEntry> onTheWeb(String server, String path, String query) {
        List<FolderEntry> named = Glob.alternatives(path).stream()
                .map(each -> entry(server + each + query))
                .toList();
        if (path.contains("*")) {
            throw ErrorCode.BAD_IMPORT
                    .error("a web server lists no folders, so nothing can match %s", named.get(0))
                    .advise("Name the files, as in tas_{2023,2024}.nc. A star in a name is written %2A.");
        }
        return named;
    }

    /** A file may well be named {@code scene[1].tif}. A bucket is not asked about a star, which takes a round trip. */
    boolean isTakenLiterally(String text) {
        try {
            return !(isUrl(text) && text.contains("*")) && entry(text).exists();
        } catch (RasqlException noSuchFile) {
            return false;
        }
    }

    private List<FolderEntry> matching(String glob) {
        int wildcard = Glob.firstWildcard(glob);
        if (wildcard < 0) {
            return List.of(entry(glob));
        }
        int end = glob.lastIndexOf('/', wildcard) + 1;
        // So may a folder, and then the wildcards come later.
        for (int next = glob.indexOf('/', end) + 1;
                next > 0 && isTakenLiterally(glob.substring(0, next));
                next = glob.indexOf('/', end) + 1) {
            end = next;
        }
        return new FolderSearch(entry(glob.substring(0, end))).matching(glob.substring(end));
    }

    private FileList choose(List<FolderEntry> named, FileChoice choice) {
        int atOnce = named.stream().mapToInt(FileLocation::readsAtOnce).max().orElse(1);
        List<Boolean> folders = SideBySide.map(named, atOnce, entry -> entry.isFolder() && !entry.isZarr());
        List<FolderEntry> files = new ArrayList<>();
        List<FolderEntry> found = new ArrayList<>();
        for (int n = 0; n < named.size(); n++) {
            if (!folders.get(n)) {
                files.add(named.get(n));
                continue;
            }
            List<FolderEntry> contents = new FolderSearch(named.get(n)).contents();
            List<FolderEntry> taken = choice.dataOrArchives(contents);
            if (taken.isEmpty()) {
                throw nothingIn(named.get(n), contents, choice.pattern().isPresent());
            }
            files.addAll(taken);
            found.addAll(contents);
        }
        if (files.isEmpty()) {
            throw ErrorCode.BAD_IMPORT.error("there is no file to import");
        }
        List<FolderEntry> data = FileChoice.withoutSidecars(FileChoice.inOrder(files));
        return new FileList(data, choice, this, choice.notesOn(found, data));
    }

    private static RasqlException nothingIn(FolderEntry folder, List<FolderEntry> contents, boolean byPattern) {
        return ErrorCode.BAD_IMPORT
                .error(
                        "the folder %s holds no file %s",
                        folder, byPattern ? "whose name matches the pattern" : "that ends in .nc, .tif or the like")
                .advise(FileChoice.inOrder(contents).stream()
                        .findFirst()
                        .map(first -> "Its first file is "
                                + first.path().substring(folder.path().length()).replaceFirst("^/", "") + ".")
                        .orElse("It is empty."));
    }
}
