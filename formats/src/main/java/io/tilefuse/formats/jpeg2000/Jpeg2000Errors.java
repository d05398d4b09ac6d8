package io.tilefuse.formats.jpeg2000;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.formats.io.Bytes;
import java.nio.ByteBuffer;

/** The two ways in which a picture cannot be read. */
final class Jpeg2000Errors {
    private Jpeg2000Errors() {}

    static RasqlException damaged(String cause) {
        return ErrorCode.CONVERSION_FAILED.error("the JPEG 2000 picture is damaged or cut off: %s", cause);
    }

    static RasqlException unsupported(String things) {
        return ErrorCode.NOT_SUPPORTED
                .error("JPEG 2000 pictures with %s are not supported", things)
                .advise("Convert the file to GeoTIFF with gdal_translate.");
    }

    /** Some bytes that a header says are there. */
    static ByteBuffer read(Bytes bytes, long position, long length) {
        if (length < 0 || length > bytes.size() - position || length > Integer.MAX_VALUE) {
            throw damaged("it ends early");
        }
        ByteBuffer buffer = ByteBuffer.allocate((int) length);
        bytes.read(position, buffer);
        return buffer.flip();
    }
}
