package io.tilefuse.formats.files;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files that describe a picture from beside it. Each has the names that GDAL tries beside {@code a.tif}, in order. */
public enum SidecarKind {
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

    /** These have no sidecars, or they would be each other's. */
    private static final Pattern DESCRIPTION = Pattern.compile("(?is).*\\.(prj|wld|tab|aux|rpb)");

    private static final Pattern PICTURE = Pattern.compile("(?is).*\\.(tiff?|png|jpe?g|jp2)");
    private static final Pattern NO_PICTURE =
            Pattern.compile("(?is).*\\.(nc4?|cdf|h5|hdf5|he5|npy|zarr|zip|csv|tsv|txt|gri?b[12]?)");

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

    public Optional<FileLocation> beside(FileLocation picture) {
        return names(picture.name())
                .flatMap(name ->
                        picture.sidecars().stream().filter(file -> file.name().equals(name)))
                .findFirst();
    }

    /** Whether a file of this name may have sidecars. */
    public static boolean mayDescribe(String name) {
        return !NO_PICTURE.matcher(name).matches();
    }

    /** Whether a file of this name is sure to be asked for its sidecars. */
    public static boolean isPicture(String name) {
        return PICTURE.matcher(name).matches();
    }

    /** The names of the files that belong to one of this name, and are no data of their own. */
    public static Stream<String> belongingTo(String picture) {
        return DESCRIPTION.matcher(picture).matches()
                ? Stream.empty()
                : Stream.of(values()).flatMap(kind -> kind.names(picture));
    }

    /** Those among them that a reader looks for. */
    public static Stream<String> consultedFor(String picture) {
        return Stream.of(values())
                .filter(kind -> kind != IDLE)
                .flatMap(kind -> kind.names(picture))
                .distinct();
    }

    /** Those that are worth a request each: they change cells or places, and are in capitals only if the picture is. */
    public static Stream<String> likelyFor(String picture) {
        int dot = picture.lastIndexOf('.') + 1;
        boolean capitals = dot > 0 && !isLowerCase(picture.substring(dot));
        return Stream.of(AUX_XML, MASK, WORLD_FILE, PROJECTION)
                .flatMap(kind -> kind.names(picture))
                .filter(name -> capitals || isLowerCase(name.substring(name.lastIndexOf('.'))))
                .distinct();
    }

    private static boolean isLowerCase(String text) {
        return text.equals(text.toLowerCase(Locale.ROOT));
    }

    private static Stream<String> spellings(String start, String... endings) {
        return Stream.of(endings)
                .distinct()
                .flatMap(ending -> Stream.of(start + ending, start + ending.toUpperCase(Locale.ROOT)));
    }
}
