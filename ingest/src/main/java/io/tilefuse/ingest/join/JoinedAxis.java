package io.tilefuse.ingest.join;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.model.axes.Calendar;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Labels;
import io.tilefuse.model.axes.ListedNumbers;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.axes.Times;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The coordinates of an axis along which files are joined: all that any of them has, in order. */
final class JoinedAxis {
    /** Runs of digits count as numbers, so that B2 comes before B10. */
    static final Comparator<String> NATURALLY =
            Comparator.comparing(JoinedAxis::padded).thenComparing(Comparator.naturalOrder());

    private static final java.util.regex.Pattern DIGITS = java.util.regex.Pattern.compile("\\d{1,18}");

    private static final long ROUND_TIME = 5 * 60 * Calendar.SECOND;

    private final Coordinates coordinates;
    private final Optional<String> note;

    /** By key. It is empty if everyone has the same list, which then stays as it is, in order or not. */
    private final Map<Object, Integer> offsets = new HashMap<>();

    /**
     * @param lists of one kind, by their owners' names. The first sets the calendar
     * @param firstIsStored whether the first list has to keep its order
     */
    JoinedAxis(String name, Map<String, Coordinates> lists, boolean firstIsStored) {
        Coordinates first = lists.values().iterator().next();
        if (lists.values().stream().allMatch(first::equals)) {
            coordinates = first;
            note = Optional.empty();
            return;
        }
        Set<Object> all = new LinkedHashSet<>();
        lists.forEach((owner, list) -> {
            Set<Object> own = new HashSet<>();
            for (long n = 0; n < list.size(); n++) {
                if (!own.add(key(list, n))) {
                    throw ErrorCode.BAD_IMPORT.error(
                            "%s has %s %s twice, so it cannot be joined with others", owner, name, list.spell(n));
                }
                all.add(key(list, n));
            }
        });
        if (firstIsStored && first instanceof Times stored) {
            requireUnrounded(name, stored, all.stream().skip(stored.size()).mapToLong(Long.class::cast));
        }
        List<Object> keys = new ArrayList<>(all);
        Comparator<Object> ascending = orderOf(first);
        List<Object> fixed = keys.subList(0, firstIsStored ? (int) first.size() : 0);
        // If the stored order is neither of these, new coordinates go to the end.
        Stream.of(ascending, ascending.reversed())
                .filter(order -> IntStream.range(1, fixed.size())
                        .allMatch(n -> order.compare(fixed.get(n - 1), fixed.get(n)) < 0))
                .findFirst()
                .ifPresent(keys::sort);
        Coordinates.listing(keys.size()).forEach(n -> offsets.put(keys.get((int) n), (int) n));
        Coordinates union = firstIsStored && keys.size() == first.size() ? first : listOf(keys, first);
        JoinedBounds bounds = new JoinedBounds(name, lists);
        coordinates = union instanceof Times stamps ? bounds.around(stamps) : union;
        note = coordinates instanceof Times steps ? bounds.note(steps) : Optional.empty();
    }

    /** An array may hold 01:59:32 where a float meant 02:00. To add 02:00 beside it would count that step twice. */
    private static void requireUnrounded(String name, Times stored, LongStream added) {
        long[] known =
                LongStream.range(0, stored.size()).map(stored::get).sorted().toArray();
        long near = IntStream.range(1, known.length)
                .mapToLong(n -> (known[n] - known[n - 1]) / 10)
                .reduce(ROUND_TIME, Math::min);
        added.filter(instant -> instant % ROUND_TIME == 0).forEach(instant -> {
            int next = -Arrays.binarySearch(known, instant) - 1;
            for (int n = Math.max(0, next - 1); n <= Math.min(next, known.length - 1); n++) {
                if (known[n] % (60 * Calendar.SECOND) != 0 && Math.abs(known[n] - instant) < near) {
                    throw ErrorCode.BAD_IMPORT
                            .error(
                                    "a file has %s %s, which the collection seems to hold already, rounded to %s",
                                    name,
                                    stored.calendar().dateTime(instant),
                                    stored.calendar().dateTime(known[n]))
                            .advise("Import all the files together into a new collection.");
                }
            }
        });
    }

    /** What the user should know of how the lists were joined. */
    Optional<String> note() {
        return note;
    }

    Coordinates coordinates() {
        return coordinates;
    }

    /** Where the {@code n}th coordinate of one of the lists has gone. */
    long offsetOf(Coordinates list, long n) {
        return offsets.isEmpty() ? n : Objects.requireNonNull(offsets.get(key(list, n)));
    }

    private static Object key(Coordinates list, long n) {
        if (list instanceof Times times) {
            return times.get(n);
        }
        return list instanceof Numbers numbers ? (Object) (numbers.get(n) + 0.0) : list.spell(n);
    }

    private static Comparator<Object> orderOf(Coordinates kind) {
        if (kind instanceof Times) {
            return Comparator.comparing(Long.class::cast);
        }
        return kind instanceof Numbers
                ? Comparator.comparing(Double.class::cast)
                : Comparator.comparing(String.class::cast, NATURALLY);
    }

    private static Coordinates listOf(List<Object> keys, Coordinates kind) {
        if (kind instanceof Times times) {
            return new Times(
                    times.calendar(), keys.stream().mapToLong(Long.class::cast).toArray());
        }
        return kind instanceof Numbers
                ? new ListedNumbers(
                        Atom.DOUBLE,
                        keys.stream().mapToDouble(Double.class::cast).toArray())
                : new Labels(keys.stream().map(String.class::cast).toList());
    }

    private static String padded(String label) {
        return DIGITS.matcher(label)
                .replaceAll(digits -> "0".repeat(18 - digits.group().length()) + digits.group());
    }
}
