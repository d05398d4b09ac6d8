package io.tilefuse.formats;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.formats.grib.GribFile;
import io.tilefuse.formats.io.Bytes;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Tells a file's format from its first bytes. */
final class Signatures {
    private static final int SIGNATURE_BYTES = 16;

    private static final Pattern PACKED = Pattern.compile("\\x1f\\x8b|BZh[1-9]|\\xfd7zXZ");
    private static final Pattern WEB_PAGE = Pattern.compile("(?i)\\s*<(!doctype html|html)");

    private Signatures() {}

    static Format detect(Bytes bytes) {
        return recognise(bytes)
                .orElseThrow(
                        () -> unknown(
                                bytes,
                                "For text, name the format, the domain and the type, as in"
                                        + " decode($1, \"csv\", \"domain=[0:9,0:4];basetype=float\"). Raw cells need no decode."));
    }

    /** Text has no signature, so a file's name must vouch for it. */
    static Format detect(Bytes bytes, String name) {
        boolean text = name.toLowerCase(Locale.ROOT).matches("(?s).*\\.(csv|tsv|txt)");
        return recognise(bytes)
                .or(() -> text ? Optional.of(Format.CSV) : Optional.empty())
                .orElseThrow(() -> unknown(
                        bytes,
                        "These can be read: " + String.join(", ", Format.openedNames())
                                + ". The name of a table of text must end in .csv, .tsv or .txt."));
    }

    static Optional<Format> recognise(Bytes bytes) {
        String start = textAt(bytes, 0);
        return Stream.of(Format.values())
                .filter(format -> !format.signature.isEmpty()
                        && Pattern.compile(format.signature, Pattern.DOTALL)
                                .matcher(start)
                                .lookingAt())
                .findFirst()
                // HDF5 may follow a block of the user's own, as in MATLAB's files.
                .or(() -> LongStream.iterate(512, at -> at < bytes.size(), at -> 2 * at)
                        .filter(at -> textAt(bytes, at).startsWith("\211HDF\r\n\32\n"))
                        .mapToObj(at -> Format.HDF5)
                        .findFirst())
                .or(() -> GribFile.followsHeading(bytes) ? Optional.of(Format.GRIB) : Optional.empty());
    }

    private static String textAt(Bytes bytes, long position) {
        ByteBuffer text = ByteBuffer.allocate((int) Math.min(SIGNATURE_BYTES, bytes.size() - position));
        bytes.read(position, text);
        return new String(text.array(), StandardCharsets.ISO_8859_1);
    }

    /** The advice is for a file that is none of the things that a download is apt to be by mistake. */
    private static RasqlException unknown(Bytes bytes, String advice) {
        String start = textAt(bytes, 0);
        if (PACKED.matcher(start).lookingAt()) {
            return ErrorCode.CONVERSION_FAILED
                    .error("the file is packed as a whole")
                    .advise("Unpack it first, with gunzip, bunzip2 or unxz.");
        }
        if (WEB_PAGE.matcher(start).lookingAt()) {
            return ErrorCode.CONVERSION_FAILED
                    .error("the file is a web page")
                    .advise("Download it again. The site may have asked for a login.");
        }
        return ErrorCode.CONVERSION_FAILED
                .error(
                        bytes.size() == 0
                                ? "the file is empty"
                                : "the file's first bytes are not those of a known format")
                .advise(advice);
    }
}
