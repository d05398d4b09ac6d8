package io.tilefuse.engine.schedule;

import java.util.concurrent.atomic.AtomicLong;

/**
 * How far a statement is. It has some equal parts, such as the elements of its result, and each is as far as the plan
 * that now runs for it. Plans are made one after another, so the share can fall when another begins.
 */
public final class Progress {
    private final AtomicLong visited = new AtomicLong();
    private volatile double points;
    private volatile double partsDone;
    private volatile double parts = 1;

    Progress() {}

    /** Begins a part, counted from 0. */
    public void startPart(long part, long of) {
        startPlan(0);
        partsDone = (double) part;
        parts = (double) of;
    }

    void startPlan(double allPoints) {
        visited.set(0);
        points = allPoints;
    }

    /** Any thread may call this. */
    public void visit(long morePoints) {
        visited.addAndGet(morePoints);
    }

    /** The points of the present plan that were visited so far. */
    public long visited() {
        return visited.get();
    }

    void finishPlan() {
        visited.set((long) points);
    }

    double share() {
        double ofPlan = Math.min(1, (double) visited.get() / Math.max(1, points));
        return Math.min(1, (partsDone + ofPlan) / parts);
    }
}
