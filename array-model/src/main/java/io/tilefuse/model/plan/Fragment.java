package io.tilefuse.model.plan;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.space.Domain;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A program run at every point of a space. The first {@link #kept} axes of the space are those of the outputs, and
 * the program's sinks condense the others. A program that scatters keeps none: its outputs have one axis, of groups.
 */
public final class Fragment implements Stage {
    private static final long serialVersionUID = 1;

    private final Domain space;
    private final Domain domain;
    private final @Nullable Grouping grouping;
    private final Program program;
    private final List<Access> inputs;
    private final List<Linear> ramps;
    private final long[] arguments;

    /** Inputs, ramps and arguments are in the order of the program's slots. */
    public Fragment(
            Domain space,
            Domain domain,
            Optional<Grouping> grouping,
            Program program,
            List<Access> inputs,
            List<Linear> ramps,
            long[] arguments) {
        this.space = space;
        this.domain = domain;
        this.grouping = grouping.orElse(null);
        this.program = program;
        this.inputs = List.copyOf(inputs);
        this.ramps = List.copyOf(ramps);
        this.arguments = arguments.clone();
    }

    @Override
    public int kept() {
        return program.sinks().get(0) instanceof Sink.Scatter ? 0 : domain.dimension();
    }

    public Program program() {
        return program;
    }

    public List<Linear> ramps() {
        return ramps;
    }

    public long[] arguments() {
        return arguments.clone();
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
        return program.outputTypes();
    }

    @Override
    public List<Access> inputs() {
        return inputs;
    }

    @Override
    public Optional<Grouping> grouping() {
        return Optional.ofNullable(grouping);
    }

    @Override
    public Optional<Fragment> asFragment() {
        return Optional.of(this);
    }

    @Override
    public <R> R accept(StageVisitor<R> visitor) {
        return visitor.fragment(this);
    }
}
