package io.tilefuse.formats.text;

import io.tilefuse.api.type.CellType;
import io.tilefuse.model.tile.Channel;

/** Spells each channel of a cell as a value by itself, with a separator between them. */
final class ChannelTexts {
    private final CellText[] texts;
    private final byte[] separator;
    private final Channel[] one = new Channel[1];

    ChannelTexts(CellType type, TextStyle.Cells style, byte[] separator) {
        this.separator = separator;
        this.texts =
                type.channels().stream().map(atom -> new CellText(atom, style)).toArray(CellText[]::new);
    }

    void write(Channel[] channels, int cell, TextBuffer out) {
        for (int n = 0; n < texts.length; n++) {
            if (n > 0) {
                out.append(separator);
            }
            one[0] = channels[n];
            texts[n].write(one, cell, out);
        }
    }
}
