package io.tilefuse.server.dealing;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;

/** A browser or the server, as the {@link Dealer} sees it: some lanes, each of which takes one tile at a time. */
final class Device {
    static final long SERVER = 0;

    /** A tile is overdue after so many times its expected time, and some grace for a hiccup. */
    private static final double PATIENCE = 3;

    private static final double GRACE_SECONDS = 0.25;

    /** @param isTrial whether it only serves to measure the device, so that nobody waits for it */
    record Assignment(TileJob job, double since, boolean isTrial) {}

    private final long number;
    private final Pace pace = new Pace();
    private final List<Assignment> hand = new ArrayList<>();
    private int lanes;
    private String picture = "";
    private String readyKernel = "";
    private double readySince;
    private long tiles;
    private boolean isWrong;

    Device(long number) {
        this.number = number;
    }

    long number() {
        return number;
    }

    boolean isServer() {
        return number == SERVER;
    }

    int lanes() {
        return isWrong ? 0 : lanes;
    }

    /** With no lanes it gets no further tiles. */
    void lend(int count) {
        lanes = count;
    }

    /** A browser works only on the picture that it shows, and that its user may therefore read. */
    void show(String name) {
        picture = name;
    }

    boolean mayTake(TileJob job) {
        return (isServer() || (picture.equals(job.key().picture()) && !job.isRefusedBy(number)))
                && hand.stream().noneMatch(held -> held.job().equals(job));
    }

    /** How many of its tiles were passed on. */
    long tiles() {
        return tiles;
    }

    void credit() {
        tiles++;
    }

    boolean isWrong() {
        return isWrong;
    }

    /** It gets no more tiles, and nobody waits for those that it has. */
    void condemn() {
        isWrong = true;
        tiles = 0;
    }

    List<Assignment> hand() {
        return hand;
    }

    Pace pace() {
        return pace;
    }

    /** Takes a tile off its hand, if it is there. */
    Optional<Assignment> release(long job) {
        Optional<Assignment> found =
                hand.stream().filter(held -> held.job().number() == job).findFirst();
        found.ifPresent(hand::remove);
        return found;
    }

    /** The same for a tile that it has finished. */
    Optional<TileJob> finish(long job, double now) {
        Optional<Assignment> found = release(job);
        found.ifPresent(held -> learn(held, now));
        return found.map(Assignment::job);
    }

    /** A browser's first tiles of a kernel also pay for fetching and compiling it, and so say little of the next ones. */
    private void learn(Assignment finished, double now) {
        TileJob job = finished.job();
        String kernel = job.key().picture() + "/" + job.key().place().level();
        if (!kernel.equals(readyKernel)) {
            readyKernel = kernel;
            readySince = now;
        }
        if (isServer() || finished.since() >= readySince) {
            pace.measure(now - finished.since(), job.work(), now);
        } else if (isOverdue(finished, now)) {
            pace.fear(now - finished.since(), job.work());
        }
    }

    /** Whether it sleeps or hangs, for all that one can tell. The server is the last resort, and never does. */
    boolean isLate(double now) {
        return !isServer() && pace.isKnown() && hand.stream().anyMatch(held -> isOverdue(held, now));
    }

    private boolean isOverdue(Assignment held, double now) {
        return now - held.since() > PATIENCE * pace.secondsFor(held.job().work()) + GRACE_SECONDS;
    }

    /** When each lane will be free. One that is past its time is expected to take as long again as it is past. */
    PriorityQueue<Double> freeTimes(double now) {
        PriorityQueue<Double> times = new PriorityQueue<>();
        for (Assignment held : hand) {
            times.add(now + Math.abs(held.since() + pace.secondsFor(held.job().work()) - now));
        }
        while (times.size() < lanes) {
            times.add(now);
        }
        return times;
    }
}
