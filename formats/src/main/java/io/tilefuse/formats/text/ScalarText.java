package io.tilefuse.formats.text;

import io.tilefuse.api.type.CellType;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Collectors;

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

    /** The values of an attribute, with commas between them. */
    public static String of(Attribute attribute) {
        if (attribute instanceof Attribute.Values numbers) {
            return numbers.bits().stream()
                    .map(bits -> of(
                            numbers.type(), new Tile(Domain.POINT, List.of(Channel.filled(numbers.type(), 1, bits)))))
                    .collect(Collectors.joining(", "));
        }
        return String.join(", ", ((Attribute.Texts) attribute).values());
    }
}
