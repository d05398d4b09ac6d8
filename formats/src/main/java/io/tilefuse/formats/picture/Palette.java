package io.tilefuse.formats.picture;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.formats.request.EncodeRequest;
import io.tilefuse.formats.request.Options;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.exchange.ColorMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The colours that cells are indices into: those of the option {@code colorPalette}, or those of an imported picture.
 *
 * @param grey whether a colour is one number, and not red, green and blue. A fourth number is its alpha
 */
public record Palette(List<List<Integer>> colors, boolean grey) {
    public static final int MOST_COLORS = 256;
    public static final int ALPHA = 3;

    /** The attribute of a band that keeps its palette: each colour as rrggbbaa, with blanks between them. */
    public static final String ATTRIBUTE = "palette_rgba";

    private static final int MOST_IMPORTED = 1 << 16;
    private static final List<Integer> BLACK = List.of(0, 0, 0, 255);
    private static final Pattern SPELLED = Pattern.compile("\\p{XDigit}{8}");

    public static boolean canIndex(CellType type) {
        return type == Atom.CHAR || type == Atom.USHORT;
    }

    /** That of a band whose cells can still be its indices. */
    public static Optional<Palette> of(CellType type, Band band) {
        List<String> words = List.of(band.text(ATTRIBUTE).split(" ", MOST_IMPORTED + 1));
        if (!canIndex(type) || !words.stream().allMatch(SPELLED.asMatchPredicate())) {
            return Optional.empty();
        }
        return Optional.of(new Palette(
                words.stream()
                        .map(word -> IntStream.rangeClosed(0, ALPHA)
                                .mapToObj(n -> HexFormat.fromHexDigits(word, 2 * n, 2 * n + 2))
                                .toList())
                        .toList(),
                false));
    }

    /** The array's own palette, unless the options give another. */
    public static Optional<Palette> ofImport(EncodeRequest request) {
        return request.options().object("colorPalette").has("colorTable")
                ? Optional.empty()
                : of(request.cellType(), request.meaning().bands().get(0));
    }

    /** For a format whose palettes go with 8 bits only. */
    public static Optional<Palette> ofBytes(EncodeRequest request) {
        return of(request)
                .filter(palette ->
                        request.cellType() == Atom.CHAR || ofImport(request).isEmpty());
    }

    public static Optional<Palette> of(EncodeRequest request) {
        Options options = request.options().object("colorPalette");
        if (!options.has("colorTable")) {
            return ofImport(request);
        }
        CellType type = request.cellType();
        if (!type.bands().stream().allMatch(band -> band == Atom.CHAR)) {
            throw ErrorCode.PALETTE_NEEDS_CHAR
                    .error("a colour palette needs char cells, but these are %s", type)
                    .advise("Cast them with (char), or use colorMap.");
        }
        if (type.bands().size() != 1) {
            throw ErrorCode.CONVERSION_FAILED.error("a colour palette needs one band, but the cells are %s", type);
        }
        boolean grey = options.choice("paletteInterp", "RGB", "Gray").equals("Gray");
        List<List<Integer>> table = options.integerLists("colorTable", 0, 255);
        boolean whole = table.stream().allMatch(color -> color.size() >= (grey ? 1 : 3) && color.size() <= 4);
        if (table.isEmpty() || table.size() > MOST_COLORS || !whole) {
            throw options.invalid("colorTable", "a list of 1 to 256 colours, each [r,g,b] or [r,g,b,a]");
        }
        return Optional.of(new Palette(table, grey));
    }

    /** Gives a picture's band these colours, each of four samples. The black with which files fill their tables up is left off. */
    public static void attach(List<List<Integer>> colors, PictureTags tags, int band) {
        if (colors.isEmpty() || colors.size() > MOST_IMPORTED) {
            tags.add(PictureTags.Extra.COLOR_TABLE);
            return;
        }
        int count = colors.size();
        while (count > 1 && colors.get(count - 1).equals(BLACK)) {
            count--;
        }
        Palette palette = new Palette(colors, false);
        tags.addItem(
                band,
                ATTRIBUTE,
                IntStream.range(0, count)
                        .mapToObj(index -> HexFormat.of().toHexDigits(palette.packed(index)))
                        .collect(Collectors.joining(" ")));
    }

    /** A ramp that gives each {@code char} its colour, over that type's whole range. */
    public ColourRamp asRamp() {
        return new ColourRamp(
                IntStream.range(0, MOST_COLORS).mapToObj(this::packed).toList());
    }

    /** A map that gives each {@code char} its colour, with alpha. */
    public ColorMap asColorMap() {
        return new ColorMap(
                ColorMap.Kind.VALUES,
                IntStream.range(0, MOST_COLORS)
                        .mapToObj(index -> new ColorMap.Entry(
                                index,
                                IntStream.rangeClosed(0, ALPHA)
                                        .mapToObj(band -> sample(index, band))
                                        .toList()))
                        .toList());
    }

    private int packed(int index) {
        return IntStream.rangeClosed(0, ALPHA).reduce(0, (colour, band) -> colour << Byte.SIZE | sample(index, band));
    }

    /** A colour's red, green, blue or alpha. Past the end of the table, colours are black. */
    public int sample(int index, int band) {
        List<Integer> color = index < colors.size() ? colors.get(index) : List.of(0, 0, 0);
        if (band == ALPHA) {
            return color.size() > ALPHA ? color.get(ALPHA) : 255;
        }
        return color.get(grey ? 0 : band);
    }
}
