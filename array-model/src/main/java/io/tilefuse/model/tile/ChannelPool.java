package io.tilefuse.model.tile;

import io.tilefuse.api.type.Atom;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;

/**
 * Lends arrays to the tiles of one task, and takes them back for the next. So a scan leaves no garbage, and its cells
 * pass through memory that is still in the processor's cache. One thread at a time may use it.
 */
public final class ChannelPool {
    /** Once this much is lent, a task's further tiles are its own to keep or drop. */
    private static final long MOST_LENT_BYTES = 4 << 20;

    /** Tiles at an array's edges have other sizes, so up to twice as much as a task has needed stays. */
    private static final long MOST_IDLE_BYTES = 2 * MOST_LENT_BYTES;

    private static final int MOST_IDLE_CHANNELS = 256;

    /** The one that came back last is first. */
    private final Deque<Channel> idle = new ArrayDeque<>();

    private final List<Channel> lent = new ArrayList<>();
    private long mostIdleBytes;
    private long idleBytes;
    private long lentBytes;

    public boolean hasRoom() {
        return lentBytes < MOST_LENT_BYTES;
    }

    /** A channel without holes, which holds whatever was last left in it. */
    public Channel take(Atom type, int cells) {
        Channel channel = withdraw(type, cells);
        lent.add(channel);
        lentBytes += channel.bytes();
        return channel;
    }

    private Channel withdraw(Atom type, int cells) {
        for (Iterator<Channel> each = idle.iterator(); each.hasNext(); ) {
            Channel channel = each.next();
            if (channel.type() == type && channel.length() == cells) {
                each.remove();
                idleBytes -= channel.bytes();
                return channel;
            }
        }
        keepIdle(mostIdleBytes);
        return Channel.allocate(type, cells);
    }

    /** Ends all loans. Nobody may look at those channels again. */
    public void takeBack() {
        for (Channel channel : lent) {
            idle.addFirst(channel);
        }
        idleBytes += lentBytes;
        mostIdleBytes = Math.max(mostIdleBytes, Math.min(MOST_IDLE_BYTES, 2 * lentBytes));
        keepIdle(Math.max(mostIdleBytes, lentBytes));
        lent.clear();
        lentBytes = 0;
    }

    private void keepIdle(long mostBytes) {
        while (idleBytes > mostBytes || idle.size() > MOST_IDLE_CHANNELS) {
            idleBytes -= idle.removeLast().bytes();
        }
    }
}
