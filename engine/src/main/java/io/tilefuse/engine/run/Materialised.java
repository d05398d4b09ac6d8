package io.tilefuse.engine.run;

import io.tilefuse.engine.schedule.Workers;
import io.tilefuse.engine.task.Intermediate;
import io.tilefuse.engine.task.StageRunner;
import io.tilefuse.formats.Spool;
import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import io.tilefuse.model.type.Atom;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Outputs that are computed once, on all threads, before anything reads them. They are held in memory or spilled. */
final class Materialised extends Intermediate {
    private final Domain steps;
    private final TileRef[] blocks;

    /** Computes the region, into the spool if there is one. */
    Materialised(Stage stage, StageRunner runner, Domain region, Workers workers, Optional<Spool> spill) {
        super(stage, region, runner.grid());
        List<Domain> boxes = grid().cut(region);
        TileRef[] computed = new TileRef[boxes.size()];
        runner.computeAll(
                boxes,
                workers,
                (tile, n) -> computed[n] = TileRef.of(
                        boxes.get(n), spill.map(spool -> spilled(tile, spool)).orElse(() -> tile)));
        this.steps = grid().steps(region);
        this.blocks = computed;
    }

    private static Supplier<Tile> spilled(Tile tile, Spool spool) {
        ByteBuffer bytes = ByteBuffer.allocate(Math.toIntExact(tile.bytes())).order(ByteOrder.nativeOrder());
        tile.channels().forEach(channel -> channel.writeTo(bytes, 0, channel.length()));
        long position;
        synchronized (spool) {
            position = spool.size();
            try {
                spool.write(bytes.array());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        int length = bytes.capacity();
        Domain shape = tile.shape();
        List<Atom> types = tile.channels().stream().map(Channel::type).toList();
        return () -> {
            ByteBuffer stored = ByteBuffer.allocate(length).order(ByteOrder.nativeOrder());
            spool.read(position, stored);
            stored.rewind();
            Tile restored = Tile.allocate(types, shape);
            restored.channels().forEach(channel -> channel.readFrom(stored, 0, channel.length()));
            return restored;
        };
    }

    @Override
    protected TileRef window(Domain part) {
        return blocks[(int) steps.offsetOf(grid().steps(part).origin())];
    }
}
