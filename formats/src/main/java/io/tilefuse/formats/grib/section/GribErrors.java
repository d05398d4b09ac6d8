package io.tilefuse.formats.grib.section;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;

/** The two ways in which a message cannot be read. */
public final class GribErrors {
    private GribErrors() {}

    public static RasqlException damaged(String cause) {
        return ErrorCode.CONVERSION_FAILED.error("the GRIB file is damaged or cut off: %s", cause);
    }

    /** For what is sound, such as "spectral fields". */
    public static RasqlException unsupported(String things, String advice) {
        return ErrorCode.NOT_SUPPORTED
                .error("%s are not supported in GRIB files", things)
                .advise(advice);
    }
}
