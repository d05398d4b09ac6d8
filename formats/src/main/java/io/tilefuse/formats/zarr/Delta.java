package io.tilefuse.formats.zarr;

import io.tilefuse.model.tile.Channel;

/** Undoes the filter that keeps each number's difference from the one before it, perhaps in a narrower type. */
final class Delta implements ZarrCodec {
    private final FilteredNumbers values;
    private final FilteredNumbers differences;

    Delta(JsonPlace settings) {
        this.values = FilteredNumbers.of(settings.get("dtype"));
        this.differences = settings.get("astype").exists() ? FilteredNumbers.of(settings.get("astype")) : values;
        if (values.atom().isFloating() != differences.atom().isFloating()) {
            throw settings.unsupported();
        }
    }

    @Override
    public byte[] decode(byte[] coded, int mostBytes) {
        Channel steps = differences.read(coded, mostBytes / values.atom().bytes());
        Channel sums = Channel.allocate(values.atom(), steps.length());
        sums.set(0, steps.get(0));
        for (int cell = 1; cell < sums.length(); cell++) {
            long sum = sums.get(cell - 1);
            long step = steps.get(cell);
            sums.set(
                    cell,
                    sums.type().isFloating()
                            ? Double.doubleToRawLongBits(Double.longBitsToDouble(sum) + Double.longBitsToDouble(step))
                            : sum + step);
        }
        return values.write(sums);
    }
}
