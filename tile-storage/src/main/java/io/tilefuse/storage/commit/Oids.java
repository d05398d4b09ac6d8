package io.tilefuse.storage.commit;

import io.tilefuse.storage.catalog.Catalog;
import io.tilefuse.storage.jdbc.Peers;

/** The sequence of OIDs. One is final as soon as it is taken, so no two transactions may get the same. */
final class Oids {
    private final Peers peers;
    private long next;

    Oids(Peers peers) {
        this.peers = peers;
    }

    synchronized long take(Catalog latest) {
        long oid = peers.takeOid(Math.max(next, latest.nextOid()));
        next = oid + Catalog.OID_STEP;
        return oid;
    }

    /** Spares the sequence a gap where a statement failed, unless a later OID has been taken. */
    synchronized void giveBack(long oid) {
        if (next == oid + Catalog.OID_STEP) {
            next = oid;
            peers.giveBack(oid);
        }
    }
}
