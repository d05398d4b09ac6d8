package io.tilefuse.formats.raster;

import io.tilefuse.formats.files.FileLocation;
import io.tilefuse.formats.files.KeyStore;
import io.tilefuse.formats.files.OpenBytes;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The names of the files that describe a picture from beside it, and the reading of those that are text. */
public final class Sidecars {
    private static final int MOST_TEXT_BYTES = 32 << 20;

    /** These have no sidecars, or they would be each other's. */
    private static final Pattern DESCRIPTION = Pattern.compile("(?is).*\\.(prj|wld|tab|aux|rpb)");

    /** Each kind has the names that it may have beside {@code a.tif}, in the order in which GDAL tries them. */
    enum Kind {
        /** {@code a.tif.aux.xml}. */
        AUX_XML,
        /** {@code a.tif.msk}. */
        MASK,
        /** {@code a.tfw}, {@code a.tifw} or {@code a.wld}. */
        WORLD_FILE,
        /** {@code a.prj}. */
        PROJECTION,
        /** The georeferencing of MapInfo, ERDAS and satellite vendors, which is not read. */
        FOREIGN_PLACE,
        /** Overviews and attribute tables, which change no cell. */
        IDLE;

        /** In lower case, and then in capitals. */
        Stream<String> names(String picture) {
            int dot = picture.lastIndexOf('.');
            String stem = dot < 0 ? picture : picture.substring(0, dot);
            String ending = picture.substring(stem.length()).toLowerCase(Locale.ROOT);
            return switch (this) {
                case AUX_XML -> spellings(picture, ".aux.xml");
                case MASK -> spellings(picture, ".msk");
                case WORLD_FILE ->
                    ending.length() < 3
                            ? spellings(stem, ".wld")
                            : spellings(
                                    stem,
                                    ending.substring(0, 2) + ending.charAt(ending.length() - 1) + "w",
                                    ending + "w",
                                    ending.startsWith(".jp") ? ".jpw" : ".wld",
                                    ".wld");
                case PROJECTION -> spellings(stem, ".prj");
                case FOREIGN_PLACE ->
                    Stream.concat(spellings(stem, ".tab", ".aux", ".rpb", "_rpc.txt"), spellings(picture, ".aux"));
                case IDLE -> spellings(picture, ".ovr", ".ovr.aux.xml", ".msk.ovr", ".xml", ".vat.dbf", ".vat.cpg");
            };
        }

        Optional<FileLocation> beside(FileLocation picture) {
            return names(picture.name())
                    .flatMap(name -> picture.sibling(name).stream())
                    .findFirst();
        }
    }

    private Sidecars() {}

    /** The names of the files that belong to one of this name, and are no data of their own. */
    public static Stream<String> belongingTo(String picture) {
        return DESCRIPTION.matcher(picture).matches()
                ? Stream.empty()
                : Stream.of(Kind.values()).flatMap(kind -> kind.names(picture));
    }

    /** Those among them that an import looks for. */
    public static Stream<String> consultedFor(String picture) {
        return Stream.of(Kind.values()).filter(kind -> kind != Kind.IDLE).flatMap(kind -> kind.names(picture));
    }

    private static Stream<String> spellings(String start, String... endings) {
        return Stream.of(endings)
                .distinct()
                .flatMap(ending -> Stream.of(start + ending, start + ending.toUpperCase(Locale.ROOT)));
    }

    /** What is made of a file's text. An error names the file. */
    static <T> T read(FileLocation file, Function<String, T> parser) {
        return file.naming(() -> {
            try (OpenBytes open = file.open()) {
                String text = new String(KeyStore.whole(open.bytes(), MOST_TEXT_BYTES), StandardCharsets.UTF_8);
                return parser.apply(text.replaceFirst("^\ufeff", ""));
            }
        });
    }
}
