package io.tilefuse.formats.zarr;

import io.tilefuse.model.tile.Channel;

/** Undoes the filters that store numbers in another type, perhaps less an offset and times a scale. */
final class Rescaling implements ZarrCodec {
    private final FilteredNumbers values;
    private final FilteredNumbers stored;
    private final double scale;
    private final double offset;

    Rescaling(JsonPlace values, JsonPlace stored, double scale, double offset) {
        this.values = FilteredNumbers.of(values);
        this.stored = stored.exists() ? FilteredNumbers.of(stored) : this.values;
        this.scale = scale;
        this.offset = offset;
    }

    @Override
    public byte[] decode(byte[] coded, int mostBytes) {
        Channel from = stored.read(coded, mostBytes / values.atom().bytes());
        Channel to = Channel.allocate(values.atom(), from.length());
        // A double cannot hold every integer of 64 bits.
        boolean exact = scale == 1
                && offset == 0
                && !from.type().isFloating()
                && !to.type().isFloating();
        for (int cell = 0; cell < to.length(); cell++) {
            to.set(
                    cell,
                    exact
                            ? from.get(cell)
                            : to.type().fromDouble(from.type().toDouble(from.get(cell)) / scale + offset));
        }
        return values.write(to);
    }
}
