package io.tilefuse.formats.text;

import io.tilefuse.api.type.CellType;
import io.tilefuse.formats.contract.CellSource;
import io.tilefuse.formats.contract.DefaultNames;
import io.tilefuse.formats.request.Options;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Labels;
import io.tilefuse.model.axes.MeshAxes;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** CSV with a header and a row for each cell: its coordinate on each axis, its place on a curvilinear grid, and then its channels. */
final class TidyTable {
    /** The format parameters of nested lists that a table has a use for too. */
    static final List<String> OPTIONS = List.of("valueSeparator", "trueValue", "falseValue");

    /** An axis keeps this many of its coordinates spelled, because the inner axes come round again and again. */
    private static final int MOST_KEPT = 1 << 16;

    /** A spreadsheet takes what starts like this for a formula, in quotes or not. */
    private static final Pattern FORMULA = Pattern.compile("[\\t\\r]|\\s*[-=+@]");

    private static final Pattern NEEDS_QUOTES = Pattern.compile("[\",;\\t\\r\\n]|^\\s|\\s$|^$");

    private final CellType type;
    private final Metadata meaning;
    private final String separator;
    private final TextStyle.Cells style;

    TidyTable(CellType type, Metadata meaning, Options parameters) {
        this.separator = parameters.text("valueSeparator", ",");
        this.style = new TextStyle.Cells(
                parameters.text("trueValue", "true"),
                parameters.text("falseValue", "false"),
                "",
                "",
                "",
                "",
                false,
                true);
        this.type = type;
        this.meaning = meaning;
    }

    void write(Domain domain, CellSource cells, OutputStream out) throws IOException {
        Column[] columns = new Column[domain.dimension()];
        Arrays.setAll(columns, axis -> new Column(meaning.axes().get(axis).withoutMesh(), domain.interval(axis)));
        PlaceColumns places = MeshAxes.of(meaning.axes())
                .map(on -> new PlaceColumns(on, separator))
                .orElse(null);
        ChannelTexts values = new ChannelTexts(type, style, TextBuffer.encode(separator));
        long[] extents = domain.extents();
        long[] position = new long[extents.length];
        TextBuffer text = new TextBuffer();
        text.append(TextBuffer.encode(header()));
        for (Tile run = cells.next(); run != null; run = cells.next()) {
            Channel[] channels = run.channels().toArray(Channel[]::new);
            for (int cell = 0, count = run.cells(); cell < count; cell++) {
                for (int axis = 0; axis < columns.length; axis++) {
                    text.append(columns[axis].at(position[axis]));
                }
                if (places != null) {
                    places.write(position, text);
                }
                values.write(channels, cell, text);
                text.append('\n');
                TextLayout.advance(position, extents);
                if (text.length() >= TextLayout.FLUSH_BYTES) {
                    text.moveTo(out);
                }
            }
        }
        text.moveTo(out);
    }

    private String header() {
        DefaultNames names = new DefaultNames();
        List<String> axes = names.ofAxes(meaning);
        List<String> channels = DefaultNames.ofChannels(type, meaning).stream()
                .map(names::claim)
                .toList();
        List<String> places = MeshAxes.of(meaning.axes()).stream()
                .flatMap(PlaceColumns::names)
                .map(names::claim)
                .toList();
        return Stream.of(axes, places, channels)
                .flatMap(List::stream)
                .map(this::field)
                .collect(Collectors.joining(separator, "", "\n"));
    }

    private String field(String label) {
        String text = FORMULA.matcher(label).lookingAt() ? "'" + label : label;
        return NEEDS_QUOTES.matcher(text).find() || text.contains(separator)
                ? '"' + text.replace("\"", "\"\"") + '"'
                : text;
    }

    /** The fields of one axis, each with its separator. An axis without coordinates gives its indices. */
    private final class Column {
        private final @Nullable Coordinates coordinates;
        private final long origin;
        private final long[] offsets;
        private final byte[][] fields;
        private final TextBuffer text = new TextBuffer();

        Column(Axis axis, Interval bounds) {
            this.coordinates = axis.coordinates().orElse(null);
            this.origin = bounds.lo();
            this.offsets = new long[(int) Math.min(MOST_KEPT, bounds.hi() - bounds.lo() + 1)];
            this.fields = new byte[offsets.length][];
            Arrays.fill(offsets, -1);
        }

        byte[] at(long offset) {
            int slot = (int) (offset % MOST_KEPT);
            if (offsets[slot] != offset) {
                offsets[slot] = offset;
                fields[slot] = spell(offset);
            }
            return fields[slot];
        }

        private byte[] spell(long offset) {
            if (coordinates == null) {
                text.appendSigned(origin + offset);
            } else if (coordinates instanceof Numbers numbers) {
                CoordinateText.write(numbers, offset, text);
            } else {
                String spelled = coordinates.spell(offset);
                text.append(TextBuffer.encode(coordinates instanceof Labels ? field(spelled) : spelled));
            }
            text.append(TextBuffer.encode(separator));
            return text.take();
        }
    }
}
