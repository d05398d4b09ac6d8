package io.tilefuse.api;

import io.tilefuse.api.support.Internal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How files that overlap, or that have different grids, make one array. What is empty was not said.
 *
 * @param like the collection or the file whose map all are regridded to
 * @param step the width and the height of a cell, or one number for both
 */
@Internal
public record MosaicOptions(
        Optional<Overlap> overlap,
        Optional<String> like,
        Optional<String> crs,
        List<Double> step,
        Optional<String> method) {
    public static final String OVERLAP = "overlap";
    public static final String LIKE = "like";
    public static final String CRS = "crs";
    public static final String STEP = "step";
    public static final String METHOD = "method";

    public static final MosaicOptions NONE = parse(name -> Optional.empty());

    public MosaicOptions {
        step = List.copyOf(step);
    }

    /** From the text of each option. The command, HTTP and {@code files} all spell them alike. */
    public static MosaicOptions parse(Function<String, Optional<String>> texts) {
        return new MosaicOptions(
                texts.apply(OVERLAP).map(MosaicOptions::overlapOf),
                texts.apply(LIKE),
                texts.apply(CRS),
                texts.apply(STEP).map(MosaicOptions::stepOf).orElse(List.of()),
                texts.apply(METHOD));
    }

    private static Overlap overlapOf(String text) {
        return Stream.of(Overlap.values())
                .filter(rule -> rule.name().equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(
                        () -> ErrorCode.BAD_IMPORT.error("--overlap takes first, last or error, not '%.100s'", text));
    }

    private static List<Double> stepOf(String text) {
        List<Double> sides = Stream.of(text.split(",", -1))
                .map(String::strip)
                .map(side -> side.matches("(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?") ? Double.parseDouble(side) : 0)
                .toList();
        if (sides.size() > 2 || !sides.stream().allMatch(side -> side > 0 && Double.isFinite(side))) {
            throw ErrorCode.BAD_IMPORT
                    .error("--step takes a number above 0, or a width and a height, not '%.100s'", text)
                    .advise("Give it in the units of the CRS, as in 30 or 0.25,0.5.");
        }
        return sides;
    }

    /** What {@link #parse} makes these options of. */
    public Map<String, String> texts() {
        Map<String, String> texts = new TreeMap<>();
        overlap.ifPresent(rule -> texts.put(OVERLAP, rule.name().toLowerCase(Locale.ROOT)));
        like.ifPresent(name -> texts.put(LIKE, name));
        crs.ifPresent(name -> texts.put(CRS, name));
        if (!step.isEmpty()) {
            texts.put(STEP, step.stream().map(String::valueOf).collect(Collectors.joining(",")));
        }
        method.ifPresent(name -> texts.put(METHOD, name));
        return texts;
    }

    /** These options with one more, or with another value for it. */
    public MosaicOptions with(String option, String text) {
        Map<String, String> texts = texts();
        texts.put(option, text);
        return parse(name -> Optional.ofNullable(texts.get(name)));
    }

    public boolean namesGrid() {
        return like.isPresent() || !step.isEmpty();
    }

    public Overlap rule() {
        return overlap.orElse(Overlap.ERROR);
    }
}
