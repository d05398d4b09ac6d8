package io.tilefuse.formats.grib;

import io.tilefuse.formats.grib.section.GribErrors;
import io.tilefuse.formats.grib.section.Octets;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.model.StopSignal;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Reads the small sections of messages through a buffer, so that one read serves the end of a message and the start of the next. */
final class HeaderWindow {
    private static final int WINDOW_BYTES = 2048;

    /** No template that is read has more. What follows it, such as a list of levels, is not needed. */
    private static final int MOST_DESCRIBING_BYTES = 256;

    private final Bytes file;
    private final byte[] window = new byte[WINDOW_BYTES];
    private long start;
    private int filled;

    HeaderWindow(Bytes file) {
        this.file = file;
    }

    Bytes file() {
        return file;
    }

    /** The start of a section of this length. */
    Octets section(long position, long length) {
        int count = (int) Math.min(length, MOST_DESCRIBING_BYTES);
        int offset = load(position, count);
        return new Octets(Arrays.copyOfRange(window, offset, offset + count));
    }

    int byteAt(long position) {
        return window[load(position, 1)] & 0xff;
    }

    /** Whether the file has these letters here. */
    boolean has(String text, long position) {
        for (int n = 0; n < text.length(); n++) {
            if (position + n >= file.size() || byteAt(position + n) != text.charAt(n)) {
                return false;
            }
        }
        return true;
    }

    private int load(long position, int count) {
        if (position < start || position + count > start + filled) {
            if (position + count > file.size()) {
                throw GribErrors.damaged("it ends within a message");
            }
            StopSignal.check();
            start = position;
            filled = (int) Math.min(WINDOW_BYTES, file.size() - position);
            file.read(position, ByteBuffer.wrap(window, 0, filled));
        }
        return (int) (position - start);
    }
}
