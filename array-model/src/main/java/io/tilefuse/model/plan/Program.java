package io.tilefuse.model.plan;

import io.tilefuse.api.type.Atom;
import java.io.Serializable;
import java.util.List;

/**
 * What a fragment does for one cell, as straight-line code. It holds structure only, with no value, bound or name, so
 * equal programs can share a kernel. The sinks are the outputs, in order.
 */
public record Program(List<Step> steps, List<Sink> sinks) implements Serializable {
    public Program {
        steps = List.copyOf(steps);
        sinks = List.copyOf(sinks);
    }

    public Atom outputType(int output) {
        return steps.get(sinks.get(output).value()).type();
    }

    public List<Atom> outputTypes() {
        return sinks.stream().map(sink -> steps.get(sink.value()).type()).toList();
    }
}
