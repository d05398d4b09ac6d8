package io.tilefuse.formats;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.formats.netcdf.NetcdfEncoder;
import io.tilefuse.formats.request.Options;
import io.tilefuse.formats.text.TextDecoder;
import io.tilefuse.formats.text.TextEncoder;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Refuses the options that neither Tilefuse nor rasdaman knows, since a misspelt one would otherwise be passed over.
 * rasdaman hands a picture's format parameters to GDAL, so it knows the creation options of GDAL's drivers.
 */
final class KnownOptions {
    /** Clients send one set of options for any format, so each is known to all. */
    private static final List<String> GENERAL = words("""
            formatParameters nodata transpose colorMap colorPalette coordinates faithful metadata geoReference
            dimensions variables subsetDomain filePaths configOptions openOptions internalStructure""");

    private static final Map<String, List<String>> MEMBERS = Map.of(
            "colorMap", words("type colorTable"),
            "colorPalette", words("colorTable paletteInterp colorInterp"),
            "geoReference", words("crs bbox GCPs"));

    private static final String PICTURE = """
            config SOURCE_ICC_PROFILE SOURCE_PRIMARIES_RED SOURCE_PRIMARIES_GREEN SOURCE_PRIMARIES_BLUE SOURCE_WHITEPOINT""";

    private static final List<String> TIFF = words("""
            COMPRESS ZLEVEL ZSTD_LEVEL TILED BLOCKXSIZE BLOCKYSIZE BIGTIFF ADD_ALPHA ALIGNED_LEVELS ALPHA BLOCKSIZE
            COLOR_TABLE_MULTIPLIER COPY_SRC_OVERVIEWS DISCARD_LSB ENDIANNESS EXTENT GEOTIFF_KEYS_FLAVOR GEOTIFF_VERSION
            INTERLEAVE JPEGTABLESMODE JPEG_QUALITY JXL_ALPHA_DISTANCE JXL_DISTANCE JXL_EFFORT JXL_LOSSLESS LEVEL LZMA_PRESET
            MAX_Z_ERROR MAX_Z_ERROR_OVERVIEW NBITS NUM_THREADS OVERVIEWS OVERVIEW_COMPRESS OVERVIEW_COUNT OVERVIEW_PREDICTOR
            OVERVIEW_QUALITY OVERVIEW_RESAMPLING PHOTOMETRIC PIXELTYPE PREDICTOR PROFILE QUALITY RES RESAMPLING RPB RPCTXT
            SPARSE_OK STATISTICS STREAMABLE_OUTPUT TARGET_SRS TFW TIFFTAG_TRANSFERFUNCTION_BLUE TIFFTAG_TRANSFERFUNCTION_GREEN
            TIFFTAG_TRANSFERFUNCTION_RED TIFFTAG_TRANSFERRANGE_BLACK TIFFTAG_TRANSFERRANGE_WHITE TILING_SCHEME WARP_RESAMPLING
            WEBP_LEVEL WEBP_LOSSLESS ZOOM_LEVEL ZOOM_LEVEL_STRATEGY comptype
            """ + PICTURE);

    private static final List<String> PNG = words("""
            ZLEVEL TITLE DESCRIPTION COPYRIGHT COMMENT NBITS PNG_GAMMA SOURCE_ICC_PROFILE_NAME WORLDFILE WRITE_METADATA_AS_TEXT
            """ + PICTURE);

    private static final List<String> JPEG = words("""
            QUALITY ARITHMETIC COMMENT EXIF_THUMBNAIL INTERNAL_MASK LOSSLESS_COPY PROGRESSIVE THUMBNAIL_HEIGHT THUMBNAIL_WIDTH
            WORLDFILE WRITE_EXIF_METADATA
            """ + PICTURE);

    private KnownOptions() {}

    /** The options, with the format parameters spelled as encoders ask for them. GDAL takes them in any letter case. */
    static Options forEncoding(Format format, Options options) {
        List<String> parameters = parametersOf(format);
        return checked(options.withParametersSpelledAs(parameters), parameters);
    }

    static Options withoutForeign(Format format, Options options) {
        Predicate<String> isForeign =
                key -> !knows(format, key) && Stream.of(Format.values()).anyMatch(other -> knows(other, key));
        return options.withoutParameters(isForeign);
    }

    private static boolean knows(Format format, String key) {
        return parametersOf(format).stream().anyMatch(key::equalsIgnoreCase);
    }

    private static List<String> parametersOf(Format format) {
        return switch (format) {
            case CSV, JSON -> TextEncoder.OPTIONS;
            case TIFF, COG -> TIFF;
            case PNG -> PNG;
            case JPEG -> JPEG;
            case NETCDF -> NetcdfEncoder.OPTIONS;
            default -> List.of();
        };
    }

    static void checkDecoding(Format format, Options options) {
        checked(options, format == Format.CSV || format == Format.JSON ? TextDecoder.OPTIONS : List.of("sampletype"));
    }

    private static Options checked(Options options, List<String> parameters) {
        for (String key : options.keys()) {
            if (!GENERAL.contains(key) && parameters.stream().anyMatch(key::equalsIgnoreCase)) {
                throw ErrorCode.CONVERSION_FAILED
                        .error("%s is a format parameter, and not a general option", key)
                        .advise("Write {\"formatParameters\": {\"" + key + "\": ...}}.");
            }
        }
        options.allowOnly(GENERAL);
        MEMBERS.forEach((key, members) -> options.object(key).allowOnly(members));
        options.formatParameters().allowOnly(parameters, Options.PAIR_KEYS);
        return options;
    }

    private static List<String> words(String text) {
        return List.of(text.split("\\s+", -1));
    }
}
