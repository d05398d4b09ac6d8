package io.tilefuse.ogc.gml;

import io.tilefuse.ogc.coverage.GridCoverage;
import io.tilefuse.ogc.ows.OwsException;
import java.util.Optional;

/** The two editions of the Coverage Implementation Schema. */
public enum CisVersion {
    CIS_1_0,
    CIS_1_1;

    static final String GENERAL_GRID = "GeneralGridCoverage";

    /** The one in which a coverage can be written. A grid of CIS 1.1 has at least one axis. */
    CisVersion fitting(GridCoverage coverage) {
        return coverage.isScalar() ? CIS_1_0 : this;
    }

    /** The one that the parameter or option {@code outputType} asks for. */
    public static CisVersion of(Optional<String> outputType) {
        if (outputType.filter(type -> !type.equalsIgnoreCase(GENERAL_GRID)).isPresent()) {
            throw OwsException.invalidValue("outputType", "must be %s, or be left out", GENERAL_GRID);
        }
        return outputType.isPresent() ? CIS_1_1 : CIS_1_0;
    }
}
