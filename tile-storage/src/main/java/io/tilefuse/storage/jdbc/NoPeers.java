package io.tilefuse.storage.jdbc;

import java.sql.Connection;
import java.util.Set;
import java.util.SplittableRandom;

/** The peers of a process that has a database to itself. */
public final class NoPeers implements Peers {
    private final long self = new SplittableRandom().nextLong();

    @Override
    public long self() {
        return self;
    }

    @Override
    public boolean isShared() {
        return false;
    }

    @Override
    public void report(long oldestReadable) {}

    @Override
    public boolean isReportOverdue() {
        return false;
    }

    @Override
    public Set<Long> alive() {
        return Set.of(self);
    }

    @Override
    public long oldestReadable() {
        return Long.MAX_VALUE;
    }

    @Override
    public void takeTurn() {}

    @Override
    public void endTurn() {}

    @Override
    public void notePublished(Connection connection, long version) {}

    @Override
    public long lastPublished() {
        return Long.MAX_VALUE;
    }

    @Override
    public long takeOid(long least) {
        return least;
    }

    @Override
    public void giveBack(long oid) {}

    @Override
    public void close() {}
}
