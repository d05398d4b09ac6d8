package io.tilefuse.model.plan;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tree.Members;
import java.io.Serializable;
import java.util.List;

/**
 * Goes along one axis in order, and carries a state of several numbers for each <em>lane</em>, which is a point of the
 * other axes. A fragment computes the values that it takes in.
 *
 * <p>The values have the swept axis first and then the lanes. The outputs have an axis of results in its place, and the
 * space is that of the outputs with the swept axis at its end.
 */
public final class Scan implements Stage {
    private static final long serialVersionUID = 1;

    /**
     * What can be done to states. Each routine reads a state first, and stores a state first.
     *
     * @param empty the state of no points, as {@linkplain Atom bits}
     * @param outputs the numbers of the state that are the stage's outputs
     * @param append also reads the values of a point, which comes after the state's
     * @param prepend the same for one that comes before them
     * @param merge also reads the state of the points that follow
     * @param slide as {@code append}, but it goes on to store the outputs. For a window it first reads the state of the
     *     points that precede, which count for the outputs alone
     */
    public record Routines(
            List<Atom> stateTypes,
            List<Long> empty,
            List<Integer> outputs,
            Routine append,
            Routine prepend,
            Routine merge,
            Routine slide)
            implements Serializable {}

    private final Domain space;
    private final Domain domain;
    private final Members members;
    private final List<Access> values;
    private final Routines routines;

    public Scan(Domain space, Domain domain, Members members, List<Access> values, Routines routines) {
        this.space = space;
        this.domain = domain;
        this.members = members;
        this.values = List.copyOf(values);
        this.routines = routines;
    }

    public Members members() {
        return members;
    }

    public Routines routines() {
        return routines;
    }

    /** How many steps the swept axis has. */
    public long steps() {
        return space.extent(kept());
    }

    @Override
    public Domain space() {
        return space;
    }

    @Override
    public Domain domain() {
        return domain;
    }

    @Override
    public List<Atom> outputTypes() {
        return routines.outputs().stream().map(routines.stateTypes()::get).toList();
    }

    @Override
    public List<Access> inputs() {
        return values;
    }

    @Override
    public boolean condenses() {
        return !members.slide();
    }

    @Override
    public Domain spaceOf(Domain region) {
        Interval steps = members.span(region.interval(0)).orElse(new Interval(0, 0));
        return Stage.super.spaceOf(region).with(kept(), steps.lo(), steps.hi());
    }

    @Override
    public long points(Domain part) {
        return part.with(0, 0, 0).cells();
    }

    @Override
    public <R> R accept(StageVisitor<R> visitor) {
        return visitor.scan(this);
    }
}
