package io.tilefuse.engine.schedule;

/** One thread's claim on a processor while it runs a statement's tasks. It is never held while a result is sent. */
public final class ProcessorTurn implements AutoCloseable {
    private static final long SLICE_NANOS = 10_000_000;

    private final Ticket ticket;
    private final Processors processors;
    private long lastCharged = System.nanoTime();
    private long heldSince;
    private boolean held;

    ProcessorTurn(Ticket ticket, Processors processors) {
        this.ticket = ticket;
        this.processors = processors;
    }

    /** Goes on, once others have had their turn. Call it between pieces of work, with no lock held. */
    public void proceed() {
        ticket.throwIfStopped();
        long now = System.nanoTime();
        if (held) {
            if (!processors.areOverdrawn() && !(processors.areWanted() && now - heldSince > SLICE_NANOS)) {
                return;
            }
            close();
        } else if (charge(now)) {
            return;
        }
        processors.take(ticket);
        held = true;
        heldSince = System.nanoTime();
    }

    private boolean charge(long now) {
        long nanos = now - lastCharged;
        lastCharged = now;
        return ticket.staysBrief(nanos);
    }

    @Override
    public void close() {
        if (held) {
            held = false;
            processors.giveBack();
        } else {
            charge(System.nanoTime());
        }
    }
}
