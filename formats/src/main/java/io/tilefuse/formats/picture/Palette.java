package io.tilefuse.formats.picture;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.formats.request.EncodeRequest;
import io.tilefuse.formats.request.Options;
import java.util.List;
import java.util.Optional;

/**
 * The option {@code colorPalette}.
 *
 * @param grey whether a colour is one number, and not red, green and blue. A fourth number is its alpha
 */
public record Palette(List<List<Integer>> colors, boolean grey) {
    public static final int MOST_COLORS = 256;
    public static final int ALPHA = 3;

    public static Optional<Palette> of(EncodeRequest request) {
        Options options = request.options().object("colorPalette");
        if (!options.has("colorTable")) {
            return Optional.empty();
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

    /** A colour's red, green, blue or alpha. Past the end of the table, colours are black. */
    public int sample(int index, int band) {
        List<Integer> color = index < colors.size() ? colors.get(index) : List.of(0, 0, 0);
        if (band == ALPHA) {
            return color.size() > ALPHA ? color.get(ALPHA) : 255;
        }
        return color.get(grey ? 0 : band);
    }
}
