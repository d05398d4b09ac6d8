package io.tilefuse.formats.listing;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Credentials;
import io.tilefuse.formats.files.FileLocation;
import io.tilefuse.formats.files.LocalFile;
import io.tilefuse.formats.stac.StacAsset;
import io.tilefuse.formats.stac.StacDocument;
import io.tilefuse.model.StopSignal;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the files that STAC documents name. They pass the same resolver as a file that the user names. */
final class StacAssets {
    private record Use(String file, String key, Instant time) {}

    private static final Pattern SERVER = Pattern.compile("[^:]+://[^/]*");

    private final FileResolver resolver;
    private final List<String> wanted;
    private final Map<Use, FileList.Member> members = new LinkedHashMap<>();

    /** The documents that link to a next page, each with the number of items that its search has. */
    private final Map<FileLocation, Long> pages = new LinkedHashMap<>();

    private long items;
    private String contents = "";

    /** By name, the files that came with the documents and that none has named so far. */
    private final Map<String, FileLocation> strangers = new LinkedHashMap<>();

    /**
     * @param wanted the keys of the assets, or none for all that hold data
     * @param others files that were named or sent with the documents, and must be their assets
     */
    StacAssets(FileResolver resolver, List<String> wanted, List<FileLocation> others) {
        others.forEach(file -> strangers.put(file.name(), file));
        this.resolver = resolver;
        this.wanted = wanted.stream().distinct().toList();
    }

    void add(FileLocation file) {
        StacDocument document =
                StacDocument.read(file, wanted, href -> strangers.remove(href.substring(href.lastIndexOf('/') + 1)));
        contents = members.isEmpty() ? file + " has " + document.contents() + "." : contents;
        items += document.items();
        if (document.itemsOfSearch() > 0) {
            pages.put(file, document.itemsOfSearch());
        }
        for (StacDocument.AssetReference reference : document.references()) {
            StopSignal.check();
            StacAsset asset = reference.asset();
            FileLocation found = file.naming(() -> resolver.find(addressOf(reference.href(), file)));
            members.putIfAbsent(
                    new Use(found.sortKey(), asset.key(), asset.time()),
                    new FileList.Member(found.path(), found, Optional.of(asset)));
        }
    }

    /** A relative address starts at the document. One that a server sent never leads to this machine's files. */
    private String addressOf(String href, FileLocation document) {
        boolean isFileUrl = href.regionMatches(true, 0, "file:", 0, "file:".length());
        if (!isFileUrl && FileResolver.isUrl(href)) {
            return href;
        }
        try {
            if (document instanceof LocalFile local) {
                return isFileUrl ? Path.of(URI.create(escaped(href))).toString() : beside(local, href);
            }
            Matcher server = SERVER.matcher(document.toString());
            if (!isFileUrl && server.lookingAt() && href.matches("(?s)[^:/?]*([/?].*)?")) {
                return href.startsWith("//")
                        ? server.group().substring(0, server.group().indexOf('/')) + href
                        : server.group()
                                + URI.create(escaped(document.toString().substring(server.end())))
                                        .resolve(escaped(href));
            }
        } catch (IllegalArgumentException malformed) {
            throw ErrorCode.CONVERSION_FAILED.error(
                    "the href %s is neither a path nor a URL", Credentials.quoted(href));
        }
        throw ErrorCode.FILE_NOT_ALLOWED
                .error("a document that comes from a server cannot name %s", Credentials.quoted(href))
                .advise("Download the document, and name the copy.");
    }

    /** An href should be escaped as a URL is, but most programs write a path as it stands. */
    private String beside(LocalFile document, String href) {
        UnaryOperator<String> whole = path -> document.file()
                .toAbsolutePath()
                .resolveSibling(path)
                .normalize()
                .toString();
        return href.contains("%") && !resolver.isTakenLiterally(whole.apply(href))
                ? whole.apply(URLDecoder.decode(href.replace("+", "%2B"), StandardCharsets.UTF_8))
                : whole.apply(href);
    }

    private static String escaped(String path) {
        return path.replace(" ", "%20");
    }

    /** All that were found, in the order of their paths. */
    List<FileList.Member> members() {
        if (!strangers.isEmpty()) {
            FileLocation stranger = strangers.values().iterator().next();
            throw ErrorCode.BAD_IMPORT
                    .error("%s is not an asset of the STAC items that it came with", stranger)
                    .advise("Name the items alone. For the data files in a folder, name the folder.");
        }
        Set<String> found = members.keySet().stream().map(Use::key).collect(Collectors.toSet());
        for (String key : wanted) {
            if (!found.contains(key)) {
                throw ErrorCode.BAD_IMPORT
                        .error("no STAC item has the asset %s", key)
                        .advise(contents);
            }
        }
        if (members.isEmpty()) {
            throw ErrorCode.BAD_IMPORT
                    .error("no STAC item has an asset that holds data")
                    .advise(
                            contents
                                    + " To take an asset all the same, name it with --variable. For a catalog or a collection, name the files of its items, or save the result of a search.");
        }
        return members.values().stream()
                .sorted(Comparator.comparing(FileList.Member::path))
                .toList();
    }

    /** A page of a search that may have more items than all the documents together. */
    Optional<FileLocation> unfinishedPage() {
        return pages.entrySet().stream()
                .filter(page -> page.getValue() > items)
                .map(Map.Entry::getKey)
                .findFirst();
    }
}
