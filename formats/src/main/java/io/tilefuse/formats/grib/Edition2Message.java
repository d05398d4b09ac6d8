package io.tilefuse.formats.grib;

import io.tilefuse.api.RasqlException;
import io.tilefuse.formats.grib.grid.Edition2Grids;
import io.tilefuse.formats.grib.packing.ValuePackings;
import io.tilefuse.formats.grib.product.Edition2Products;
import io.tilefuse.formats.grib.section.GribErrors;
import io.tilefuse.formats.grib.section.Octets;
import io.tilefuse.formats.io.Bytes;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;

/**
 * A message of GRIB 2. Each section starts with its length and its number. A section of data ends a field, and the next
 * field repeats only the sections from some number on, so the latest of each number holds.
 */
final class Edition2Message {
    private static final int INDICATOR_BYTES = 16;
    private static final int SECTION_HEAD = 5;

    private static final int IDENTIFICATION = 1;
    private static final int GRID = 3;
    private static final int PRODUCT = 4;
    private static final int PACKING = 5;
    private static final int BITMAP = 6;
    private static final int DATA = 7;

    private static final int OWN_BITMAP = 0;
    private static final int EARLIER_BITMAP = 254;
    private static final int NO_BITMAP = 255;

    private final HeaderWindow window;
    private final long position;
    private final Map<Integer, Octets> latest = new HashMap<>();
    private Optional<Bytes> lastBitmap = Optional.empty();

    private Edition2Message(HeaderWindow window, long position) {
        this.window = window;
        this.position = position;
    }

    /** Hands over the fields, and gives the end of the message. */
    static long read(HeaderWindow window, long position, Consumer<GribField> fields) {
        Octets indicator = window.section(position, INDICATOR_BYTES);
        long length = indicator.unsigned(9, 8);
        if (length < 0 || length > window.file().size() - position) {
            throw GribErrors.damaged("it ends within the message at byte " + position);
        }
        new Edition2Message(window, position).readSections(indicator.at(7), position + length, fields);
        return position + length;
    }

    private void readSections(int discipline, long end, Consumer<GribField> fields) {
        int last = 0;
        for (long at = position + INDICATOR_BYTES; at < end - MessageScan.END.length(); ) {
            Octets head = window.section(at, SECTION_HEAD);
            long length = head.unsigned(1, 4);
            int number = head.at(5);
            if (!mayFollow(number, last) || length < SECTION_HEAD || length > end - MessageScan.END.length() - at) {
                throw disordered();
            }
            if (number == DATA) {
                fields.accept(field(discipline, window.file().slice(at + SECTION_HEAD, length - SECTION_HEAD)));
            } else {
                latest.put(number, window.section(at, length));
            }
            if (number == BITMAP && section(BITMAP).at(6) == OWN_BITMAP) {
                lastBitmap = Optional.of(window.file().slice(at + SECTION_HEAD + 1, length - SECTION_HEAD - 1));
            }
            last = number;
            at += length;
        }
        if (last != DATA) {
            throw disordered();
        }
    }

    /** Section 2 is the centre's own, and may be left out. */
    private static boolean mayFollow(int number, int last) {
        return last == DATA
                ? number > IDENTIFICATION && number <= PRODUCT
                : number == last + 1 || (last == IDENTIFICATION && number == GRID);
    }

    private GribField field(int discipline, Bytes data) {
        Optional<Bytes> bitmap = switch (section(BITMAP).at(6)) {
            case OWN_BITMAP, EARLIER_BITMAP -> Optional.of(lastBitmap.orElseThrow(this::disordered));
            case NO_BITMAP -> Optional.empty();
            default -> throw cataloguedBitmap();
        };
        return new GribField(
                position,
                Edition2Products.read(discipline, section(IDENTIFICATION), section(PRODUCT)),
                Edition2Grids.read(section(GRID)),
                ValuePackings.ofEdition2(section(PACKING)),
                OptionalLong.of(section(PACKING).unsigned(6, 4)),
                bitmap,
                data);
    }

    private Octets section(int number) {
        return Objects.requireNonNull(latest.get(number));
    }

    private RasqlException disordered() {
        return GribErrors.damaged("the sections of the message at byte " + position + " do not fit together");
    }

    static RasqlException cataloguedBitmap() {
        return GribErrors.unsupported(
                "bitmaps that are given only by a number", "Ask the centre for files that hold their bitmaps.");
    }
}
