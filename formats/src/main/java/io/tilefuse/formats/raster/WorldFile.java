package io.tilefuse.formats.raster;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.formats.picture.PictureTags;
import io.tilefuse.model.axes.Rotation;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Six lines with a number each: the steps in x and y along a row, those down a column, and the first pixel's centre. */
final class WorldFile {
    private static final int LINES = 6;

    /** A remark may follow the number, but no further digit, which would be the rest of it. */
    private static final Pattern LINE =
            Pattern.compile("([-+]?(?:\\d++[.,]?\\d*+|[.,]\\d++)(?:[eE][-+]?\\d++)?)(?:\\s++\\D*+)?");

    private static final Pattern GROUPED = Pattern.compile("[-+]?[1-9]\\d{0,2},\\d{3}");

    private WorldFile() {}

    static PictureTags parse(String text) {
        List<String> words = new ArrayList<>();
        int number = 0;
        for (Iterator<String> lines = text.lines().iterator(); lines.hasNext(); ) {
            String line = lines.next().strip();
            number++;
            Matcher match = LINE.matcher(line);
            if (match.matches()) {
                words.add(match.group(1));
            } else if (!line.isEmpty() && words.size() < LINES) {
                throw invalid("line %d is '%.50s', which is not one number".formatted(number, line));
            }
        }
        if (words.size() != LINES) {
            throw invalid("it has " + words.size() + " numbers");
        }
        requireDecimalCommas(words);
        double[] v = words.stream()
                .mapToDouble(word -> Double.parseDouble(word.replace(',', '.')))
                .toArray();
        PictureTags tags = new PictureTags();
        tags.place(new Rotation(v[4] - (v[0] + v[2]) / 2, v[0], v[2], v[5] - (v[1] + v[3]) / 2, v[1], v[3]));
        return tags;
    }

    /** Programs write the locale's decimal comma here. But in {@code 400,000} alone it may as well group thousands. */
    private static void requireDecimalCommas(List<String> words) {
        List<String> commas = words.stream().filter(word -> word.contains(",")).toList();
        if (!commas.isEmpty() && commas.stream().allMatch(GROUPED.asMatchPredicate())) {
            throw invalid("the comma in " + commas.get(0) + " may mark decimals or thousands");
        }
    }

    private static RasqlException invalid(String cause) {
        return ErrorCode.CONVERSION_FAILED
                .error("this is not a world file: %s", cause)
                .advise("Give it six lines with one plain number each, or remove it.");
    }
}
