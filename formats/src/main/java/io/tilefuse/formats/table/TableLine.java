package io.tilefuse.formats.table;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import java.util.List;

/**
 * One record of the text.
 *
 * @param number of its first line, from 1
 * @param fields without blanks around them
 */
record TableLine(long number, List<String> fields) {
    /** The field, which is empty past the last. */
    String field(int column) {
        return column < fields.size() ? fields.get(column) : "";
    }

    /** The number of fields up to the last that is not empty. */
    int used() {
        int used = fields.size();
        while (used > 0 && fields.get(used - 1).isEmpty()) {
            used--;
        }
        return used;
    }

    /** The field, as a name. The decoder leaves U+FFFD for bytes that are not UTF-8, which does no harm only in a title. */
    String legible(int column) {
        String name = field(column);
        if (name.indexOf('\ufffd') >= 0) {
            throw error("has '%.60s', which is not UTF-8", name)
                    .advise("Save the table as CSV UTF-8, or convert it, as with iconv -f windows-1252 -t utf-8.");
        }
        return name;
    }

    boolean isComment() {
        return field(0).startsWith("#") && FieldKind.of(field(0)) == FieldKind.TEXT;
    }

    /** How many fields from this column on are of a kind. */
    long count(FieldKind kind, int from) {
        return fields.stream()
                .skip(from)
                .filter(field -> FieldKind.of(field) == kind)
                .count();
    }

    @SuppressWarnings("AnnotateFormatMethod")
    RasqlException error(String cause, Object... values) {
        return ErrorCode.CONVERSION_FAILED.error("line " + number + " " + cause, values);
    }

    /** Whether it is a comment even among the rows, where {@code #1} is a label. */
    boolean isRemark() {
        return field(0).startsWith("# ") || (field(0).equals("#") && used() == 1);
    }
}
