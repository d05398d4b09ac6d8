package io.tilefuse.storage.metadata;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.axes.Calendar;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Labels;
import io.tilefuse.model.axes.ListedNumbers;
import io.tilefuse.model.axes.RegularNumbers;
import io.tilefuse.model.axes.Times;
import io.tilefuse.storage.record.RecordReader;
import io.tilefuse.storage.record.RecordWriter;
import java.util.Arrays;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;

/** Coordinates as stored bytes. Their number is kept elsewhere, so the bytes of a list begin those of a longer one. */
final class CoordinatesFormat {
    private static final int REGULAR = 0;
    private static final int LISTED = 1;
    private static final int TIMES = 2;
    private static final int LABELS = 3;

    private CoordinatesFormat() {}

    /** Ends a record with them, but not with their bounds. */
    static byte[] write(RecordWriter out, Coordinates coordinates) {
        if (coordinates instanceof RegularNumbers regular) {
            out.number(REGULAR).real(regular.first()).real(regular.step());
        } else if (coordinates instanceof ListedNumbers listed) {
            out.number(LISTED).text(listed.type().name());
            writeSeries(out, listed.size(), n -> Double.doubleToRawLongBits(listed.get(n)));
        } else if (coordinates instanceof Times times) {
            out.number(TIMES).text(times.calendar().name());
            writeSeries(out, times.size(), times::get);
        } else {
            out.number(LABELS);
            ((Labels) coordinates).texts().forEach(out::text);
        }
        return out.seal();
    }

    static Coordinates read(RecordReader in, long size) {
        return switch (in.count()) {
            case REGULAR -> new RegularNumbers(in.real(), in.real(), size);
            case LISTED ->
                new ListedNumbers(
                        Atom.valueOf(in.text()),
                        Arrays.stream(readSeries(in, size))
                                .mapToDouble(Double::longBitsToDouble)
                                .toArray());
            case TIMES -> new Times(Calendar.valueOf(in.text()), readSeries(in, size));
            default -> new Labels(Stream.generate(in::text).limit(size).toList());
        };
    }

    /** Writes how each step differs from the one before, which for even steps takes a byte. Overflows cancel. */
    private static void writeSeries(RecordWriter out, long size, LongUnaryOperator values) {
        long last = 0;
        long step = 0;
        for (long n = 0; n < size; n++) {
            long value = values.applyAsLong(n);
            out.number(value - last - step);
            step = value - last;
            last = value;
        }
    }

    private static long[] readSeries(RecordReader in, long size) {
        long[] values = new long[Math.toIntExact(size)];
        long last = 0;
        long step = 0;
        for (int n = 0; n < values.length; n++) {
            step += in.number();
            last += step;
            values[n] = last;
        }
        return values;
    }
}
