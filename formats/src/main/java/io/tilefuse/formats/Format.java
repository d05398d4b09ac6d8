package io.tilefuse.formats;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.support.Suggestions;
import io.tilefuse.formats.contract.DataFile;
import io.tilefuse.formats.contract.Encoder;
import io.tilefuse.formats.grib.GribFile;
import io.tilefuse.formats.hdf5.Hdf5File;
import io.tilefuse.formats.jpeg.JpegDecoder;
import io.tilefuse.formats.jpeg.JpegEncoder;
import io.tilefuse.formats.jpeg2000.Jp2File;
import io.tilefuse.formats.netcdf.ClassicFile;
import io.tilefuse.formats.netcdf.NetcdfEncoder;
import io.tilefuse.formats.npy.NpyEncoder;
import io.tilefuse.formats.npy.NpyFile;
import io.tilefuse.formats.png.PngDecoder;
import io.tilefuse.formats.png.PngEncoder;
import io.tilefuse.formats.raster.RasterFile;
import io.tilefuse.formats.request.EncodeRequest;
import io.tilefuse.formats.request.OpenRequest;
import io.tilefuse.formats.table.TableFile;
import io.tilefuse.formats.text.TextEncoder;
import io.tilefuse.formats.tiff.TiffEncoder;
import io.tilefuse.formats.tiff.TiffFile;
import io.tilefuse.formats.zarr.ZarrEncoder;
import io.tilefuse.formats.zarr.ZarrFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table of formats. Those with no code are here so that they can be refused by name. */
enum Format {
    CSV(List.of("csv", "text/csv"), List.of("csv", "tsv"), "", TextEncoder::csv, TableFile::open),
    JSON(List.of("json", "application/json"), List.of("json"), "", TextEncoder::json, null),
    PNG(
            List.of("png", "image/png"),
            List.of("png"),
            "\\x89PNG",
            PngEncoder::of,
            request -> RasterFile.ofPng(PngDecoder.open(request), request)),
    TIFF(
            List.of("tiff", "tif", "gtiff", "geotiff", "image/tiff"),
            List.of("tif", "tiff"),
            "II[*+]\0|MM\0[*+]",
            TiffEncoder::plain,
            request -> RasterFile.of(TiffFile.open(request), request)),
    COG(List.of("cog"), List.of(), "", TiffEncoder::cloudOptimized, TIFF.opener),
    JPEG(
            List.of("jpeg", "jpg", "image/jpeg"),
            List.of("jpg", "jpeg"),
            "\\xff\\xd8\\xff",
            JpegEncoder::of,
            request -> RasterFile.of(JpegDecoder.open(request), request)),
    JPEG2000(
            List.of("jpeg2000", "jp2", "jp2openjpeg", "image/jp2"),
            List.of("jp2"),
            "\0\0\0\fjP",
            null,
            request -> RasterFile.of(Jp2File.open(request), request)),
    NETCDF(
            List.of("netcdf", "nc", "application/netcdf", "application/x-netcdf"),
            List.of("nc", "nc3", "nc4", "cdf", "netcdf"),
            "CDF[\1\2\5]",
            NetcdfEncoder::new,
            ClassicFile::open),
    HDF5(List.of("hdf5", "hdf", "h5"), List.of("h5", "hdf5", "he5"), "\\x89HDF", null, Hdf5File::open),
    HDF4(List.of("hdf4"), List.of(), "\\x0e\\x03\\x13\\x01", null, null),
    GRIB(
            List.of("grib", "application/x-grib"),
            List.of("grib", "grib1", "grib2", "grb", "grb1", "grb2"),
            "GRIB...[\0-\3]",
            null,
            GribFile::open),
    NPY(List.of("npy"), List.of("npy"), "\\x93NUMPY", NpyEncoder::new, NpyFile::new),
    ZARR(List.of("zarr"), List.of("zarr"), "PK\3\4", ZarrEncoder::new, ZarrFile::open),
    BMP(List.of("bmp", "image/bmp"), List.of(), "BM....\0\0\0\0", null, null),
    GIF(List.of("gif", "image/gif"), List.of(), "GIF8[79]a", null, null);

    /** Reads what describes a file. */
    interface Opener {
        DataFile open(OpenRequest request) throws IOException;
    }

    @SuppressWarnings("ImmutableEnumChecker") // The lists cannot be changed and the functions have no state.
    private final List<String> names;

    /** How the names of its files end. All are read, and those that are also among the names are written. */
    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> endings;

    /** A regular expression for the first bytes of a file, or empty if they tell nothing. */
    final String signature;

    @SuppressWarnings("ImmutableEnumChecker")
    private final @Nullable Function<EncodeRequest, Encoder> encoder;

    @SuppressWarnings("ImmutableEnumChecker")
    private final @Nullable Opener opener;

    Format(
            List<String> names,
            List<String> endings,
            String signature,
            @Nullable Function<EncodeRequest, Encoder> encoder,
            @Nullable Opener opener) {
        this.names = names;
        this.endings = endings;
        this.signature = signature;
        this.encoder = encoder;
        this.opener = opener;
    }

    static Format named(String name) {
        for (Format format : values()) {
            if (format.names.contains(name.toLowerCase(Locale.ROOT))) {
                return format;
            }
        }
        throw ErrorCode.CONVERSION_FAILED
                .error("there is no format named '%.100s'", name)
                .advise(Suggestions.forName(name, namesOf(Format::isReadable)));
    }

    static Map<String, String> writtenEndings() {
        Map<String, String> formats = new LinkedHashMap<>();
        for (Format format : values()) {
            format.endings.stream()
                    .filter(ending -> format.encoder != null && format.names.contains(ending))
                    .forEach(ending -> formats.put(ending, format.names.get(0)));
        }
        return formats;
    }

    static List<String> openedNames() {
        return namesOf(format -> format.opener != null && !format.endings.isEmpty());
    }

    static Set<String> openedEndings() {
        return Stream.of(values())
                .filter(format -> format.opener != null)
                .flatMap(format -> format.endings.stream())
                .collect(Collectors.toSet());
    }

    Encoder encoder(EncodeRequest request) {
        if (encoder == null) {
            throw notSupported("writing", format -> format.encoder != null);
        }
        return encoder.apply(request);
    }

    DataFile open(OpenRequest request) {
        if (opener == null) {
            throw notSupported("reading", Format::isReadable);
        }
        try {
            return opener.open(request);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private boolean isReadable() {
        return opener != null || this == JSON;
    }

    private RasqlException notSupported(String action, Predicate<Format> able) {
        return ErrorCode.NOT_SUPPORTED
                .error("%s %s is not supported yet", action, names.get(0))
                .advise("Convert with another tool, by way of one of these: " + String.join(", ", namesOf(able)) + ".");
    }

    private static List<String> namesOf(Predicate<Format> able) {
        return Stream.of(values())
                .filter(able)
                .map(format -> format.names.get(0))
                .toList();
    }
}
