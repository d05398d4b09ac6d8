package io.tilefuse.engine.task;

import io.tilefuse.api.RasqlException;
import io.tilefuse.model.plan.Plan;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** Makes a result's cells of the root's outputs, which {@link Plan} describes. */
public record ResultFinisher(int count, List<Integer> masked, List<RasqlException> faults) implements Serializable {
    public ResultFinisher(Plan plan) {
        this(plan.cellType().channels().size(), List.copyOf(plan.masked()), List.copyOf(plan.faults()));
    }

    /** Raises the first fault among the outputs, and joins the masks to their channels. */
    public Tile apply(Tile outputs) {
        if (!faults.isEmpty()) {
            for (int fault :
                    (int[]) outputs.channel(outputs.channels().size() - 1).values()) {
                if (fault != 0) {
                    throw faults.get(fault - 1);
                }
            }
        }
        List<Channel> channels = new ArrayList<>(outputs.channels().subList(0, count));
        for (int n = 0; n < masked.size(); n++) {
            Channel values = channels.get(masked.get(n));
            channels.set(masked.get(n), new Channel(values.type(), values.values(), (byte[])
                    outputs.channel(count + n).values()));
        }
        return new Tile(outputs.shape(), channels);
    }
}
