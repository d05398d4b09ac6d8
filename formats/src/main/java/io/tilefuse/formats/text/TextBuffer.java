package io.tilefuse.formats.text;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.stream.LongStream;

/** UTF-8 text under construction. Appending a number allocates nothing. */
final class TextBuffer {
    private static final long[] POWERS_OF_TEN =
            LongStream.iterate(1, power -> power * 10).limit(19).toArray();

    private byte[] bytes = new byte[256];
    private int length;

    static byte[] encode(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    /** Ten to a power from 0 to 18. */
    static long powerOfTen(int exponent) {
        return POWERS_OF_TEN[exponent];
    }

    int length() {
        return length;
    }

    /** Writes the text and forgets it. */
    void moveTo(OutputStream out) throws IOException {
        out.write(bytes, 0, length);
        length = 0;
    }

    /** Gives the text and forgets it. */
    byte[] take() {
        byte[] text = Arrays.copyOf(bytes, length);
        length = 0;
        return text;
    }

    void append(char ascii) {
        reserve(1);
        bytes[length++] = (byte) ascii;
    }

    void append(byte[] text) {
        reserve(text.length);
        for (byte next : text) {
            bytes[length++] = next;
        }
    }

    void appendSigned(long value) {
        if (value < 0) {
            append('-');
        }
        appendUnsigned(value < 0 ? -value : value);
    }

    void appendUnsigned(long value) {
        if (value < 0) {
            appendUnsigned(Long.divideUnsigned(value, 10));
            appendDigits(Long.remainderUnsigned(value, 10), 1);
        } else {
            // 1233 / 4096 is just under log10(2), so the estimate is the number of digits or one less.
            int estimate = ((Long.SIZE - Long.numberOfLeadingZeros(value)) * 1233) >> 12;
            appendDigits(value, (value | 1) >= POWERS_OF_TEN[estimate] ? estimate + 1 : estimate);
        }
    }

    /** Appends exactly this many digits, with zeros in front if need be. */
    void appendDigits(long value, int count) {
        reserve(count);
        long rest = value;
        int at = length + count;
        for (; at - length >= 2; rest /= 100) {
            int pair = (int) (rest % 100);
            bytes[--at] = (byte) ('0' + pair % 10);
            bytes[--at] = (byte) ('0' + pair / 10);
        }
        if (at > length) {
            bytes[length] = (byte) ('0' + rest);
        }
        length += count;
    }

    /** Puts a point before the last digits, then drops zeros at the end, and the point if nothing follows it. */
    void markFraction(int digits) {
        int point = length - digits;
        while (length > point && bytes[length - 1] == '0') {
            length--;
        }
        if (length > point) {
            reserve(1);
            System.arraycopy(bytes, point, bytes, point + 1, length++ - point);
            bytes[point] = '.';
        }
    }

    private void reserve(int more) {
        if (length + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * (length + more));
        }
    }
}
