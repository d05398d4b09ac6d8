package io.tilefuse.formats;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.formats.cf.History;
import io.tilefuse.formats.contract.DataFile;
import io.tilefuse.formats.contract.Dataset;
import io.tilefuse.formats.contract.Encoder;
import io.tilefuse.formats.files.FileLocation;
import io.tilefuse.formats.files.OpenBytes;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.io.Workspace;
import io.tilefuse.formats.raster.RasterFile;
import io.tilefuse.formats.request.DecodeRequest;
import io.tilefuse.formats.request.EncodeRequest;
import io.tilefuse.formats.request.OpenRequest;
import io.tilefuse.formats.request.Options;
import io.tilefuse.formats.text.TextEncoder;
import io.tilefuse.model.array.TransposedArray;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.exchange.ArrayOutline;
import io.tilefuse.model.type.NullSet;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** rasql's {@code encode} and {@code decode}. Parameters are the string as it stands in the query, or empty. */
public final class Formats {
    private Formats() {}

    /** Checks all that can be checked before a cell is computed. */
    public static Encoder encoder(String format, String parameters, ArrayOutline array) {
        Format named = Format.named(format);
        return named.encoder(EncodeRequest.of(KnownOptions.forEncoding(named, Options.parse(parameters)), array));
    }

    /** The same for the result of a query, which netCDF and Zarr record in the attribute {@code history}. */
    public static Encoder encoder(String format, String parameters, ArrayOutline array, String query) {
        Format named = Format.named(format);
        Metadata meaning = named == Format.NETCDF || named == Format.ZARR
                ? History.withQuery(array.metadata(), query)
                : array.metadata();
        return encoder(
                format,
                parameters,
                new ArrayOutline(array.cellType(), array.domain(), array.nulls(), meaning, array.mayBeMissing()));
    }

    /** A user's options for a file that is to lose nothing, as JSON, with the defaults that see to that. */
    public static String losslessOptions(String format, String options) {
        Options given = Options.of(options).orElse("faithful", "true");
        Format named = Format.named(format);
        boolean labelled = (named == Format.CSV || named == Format.JSON) && !TextEncoder.choosesLayout(given);
        return (labelled ? given.orElse("coordinates", "true") : given).toJson();
    }

    /**
     * Reads a file, which must stay open as long as the result is in use.
     *
     * @param format empty or {@code GDAL} to tell the format from the first bytes
     */
    public static TransposedArray decode(Bytes bytes, String format, String parameters, Workspace workspace) {
        DecodeRequest request = DecodeRequest.of(bytes, Options.parse(parameters), workspace);
        boolean detect = format.isEmpty() || format.equalsIgnoreCase("GDAL");
        try {
            Format found = detect ? Signatures.detect(request.bytes()) : Format.named(format);
            KnownOptions.checkDecoding(found, request.options());
            return DecodeView.of(found, request);
        } catch (IOException e) {
            // Decoders report a bad file themselves, so this is our own spool failing.
            throw new UncheckedIOException(e);
        }
    }

    /** What {@link #decode} gives for a picture, but with the coordinates, CRS and nodata that the file has. */
    public static ArrayOutline pictureOutline(Bytes bytes, Workspace workspace) {
        try (DataFile file = Signatures.detect(bytes).open(new OpenRequest(bytes, Optional.empty(), workspace))) {
            if (!(file instanceof RasterFile)) {
                throw ErrorCode.CONVERSION_FAILED
                        .error("the file is no picture")
                        .advise("Send a GeoTIFF, a PNG or a JPEG.");
            }
            Dataset picture = file.read("", DataFile.Reading.RAW);
            return new ArrayOutline(
                    picture.cells().cellType(),
                    picture.cells().domain().select(DecodeView.PICTURE_AXES),
                    NullSet.NONE,
                    picture.metadata().permuted(DecodeView.PICTURE_AXES),
                    false);
        }
    }

    /** The options without the format parameters that only other formats have. Some clients send the same to all. */
    public static Options withoutForeignParameters(String format, Options options) {
        return KnownOptions.withoutForeign(Format.named(format), options);
    }

    /** The first of a format's names, such as {@code tiff} for {@code image/tiff}. */
    public static String shortName(String format) {
        return Format.named(format).name().toLowerCase(Locale.ROOT);
    }

    /** Opens a file, whose format its content tells, or a Zarr folder. Every error that comes of it names the file. */
    public static DataFile open(FileLocation location) {
        return NamedFile.open(location);
    }

    /** Whether a file begins as those of a format do. */
    public static boolean isRecognised(FileLocation location) {
        try (OpenBytes open = location.open()) {
            return Signatures.recognise(open.bytes()).isPresent();
        } catch (RasqlException unreadable) {
            // A run's folder also has pipes, and links to tables that are gone.
            return false;
        }
    }

    /** The endings of the files that can be written, without the dot, each with its format's name. */
    public static Map<String, String> writtenEndings() {
        return Format.writtenEndings();
    }

    /** The endings by which a folder's data files are known, without the dot. */
    public static Set<String> openedEndings() {
        return Format.openedEndings();
    }
}
