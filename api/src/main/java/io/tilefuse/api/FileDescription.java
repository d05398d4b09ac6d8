package io.tilefuse.api;

import io.tilefuse.api.support.Internal;
import java.util.List;

/**
 * A variable of one file, or of several that join.
 *
 * @param files how messages call them
 * @param variable empty if the format has no names, or if the cells come from several
 * @param array as a query would see it. It has no OID, and its tiles are the files' chunks
 * @param notes sentences on what may be unexpected, such as what was left out
 */
@Internal
public record FileDescription(
        String files, String variable, String cellType, Description.Array array, List<String> notes) {}
