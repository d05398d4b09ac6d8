package io.tilefuse.formats;

import io.tilefuse.formats.text.TextLayout;
import io.tilefuse.formats.text.TextStyle;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.type.CellType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/** Spells a scalar result: {@code 2.5}, {@code t}, {@code (1,2)} or <code>{ 1, 2.5, t }</code>. */
public final class ScalarText {
    private ScalarText() {}

    public static String of(CellType type, Tile cell) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try {
            new TextLayout(type, TextStyle.READABLE).write(cell, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString(StandardCharsets.UTF_8);
    }
}
