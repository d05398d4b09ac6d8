package io.tilefuse.cli.terminal;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the counts, sizes and times of options. A mistake is an {@link IllegalArgumentException} fit for users. */
public final class Amounts {
    private static final Pattern AMOUNT = Pattern.compile("(\\d+(?:\\.\\d+)?(?:e\\d{1,2})?) ?([a-z]*)");
    private static final Map<String, Long> SIZES =
            Map.of("", 1L, "k", 1L << 10, "m", 1L << 20, "g", 1L << 30, "t", 1L << 40);
    private static final Map<String, Long> TIMES =
            Map.of("", 1000L, "ms", 1L, "s", 1000L, "m", 60_000L, "h", 3_600_000L, "d", 86_400_000L);
    private static final Duration LONGEST = Duration.ofDays(3650);

    private Amounts() {}

    public static long whole(String text) {
        return read(text, Map.of("", 1L), "a whole number, such as 100 or 1e9");
    }

    public static int count(String text) {
        return narrow(whole(text));
    }

    /** As for Java's heap, K is 1,024. KB and KiB mean the same. */
    public static long size(String text) {
        return read(text.replaceFirst("(?i)i?b$", ""), SIZES, "a size, such as 500M or 2G");
    }

    public static Duration time(String text) {
        Duration time = Duration.ofMillis(read(text, TIMES, "a time, such as 30s, 5m or 24h"));
        if (time.compareTo(LONGEST) > 0) {
            throw new IllegalArgumentException("it must be at most " + LONGEST.toDays() + "d");
        }
        return time;
    }

    public static int narrow(long amount) {
        if (amount > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("it must be at most " + Integer.MAX_VALUE);
        }
        return (int) amount;
    }

    private static long read(String text, Map<String, Long> units, String expected) {
        Matcher amount = AMOUNT.matcher(text.toLowerCase(Locale.ROOT));
        Long unit = amount.matches() ? units.get(amount.group(2)) : null;
        if (unit == null
                || (unit == 1
                        && new BigDecimal(amount.group(1)).stripTrailingZeros().scale() > 0)) {
            throw new IllegalArgumentException("it must be " + expected);
        }
        BigInteger value = new BigDecimal(amount.group(1))
                .multiply(BigDecimal.valueOf(unit))
                .toBigInteger();
        if (value.bitLength() >= Long.SIZE) {
            throw new IllegalArgumentException("it is too large");
        }
        return value.longValue();
    }
}
