package io.tilefuse.engine.cut;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.StructType;
import io.tilefuse.engine.reuse.PlanNames;
import io.tilefuse.model.plan.Fragment;
import io.tilefuse.model.plan.Plan;
import io.tilefuse.model.plan.Sink;
import io.tilefuse.model.space.Domain;
import java.util.List;
import java.util.Optional;

/**
 * The plan of an array of rows and columns, cut in two.
 *
 * @param whole the plan as it was, which tells what the outputs of {@code rest} are
 * @param cells the server's part, with a channel for each input of {@code rest}. Absent if that has none
 * @param cellsName is the same for two plans only if their {@code cells} are. Absent if these cannot be described
 * @param inputVaries for each input, whether it may change along a row
 */
public record CutPlan(
        Plan whole,
        Optional<Plan> cells,
        Optional<String> cellsName,
        List<Boolean> inputVaries,
        ProgramPart rest,
        CutCosts costs) {
    /** These bound the memory that a browser needs for a tile, and the code that it has to compile. */
    private static final int MOST_INPUTS = 32;

    private static final int MOST_STEPS = 10_000;

    /** The first cut that pays, if any does. */
    public static Optional<CutPlan> of(Plan plan) {
        Fragment last = plan.root();
        if (last.space().dimension() != 2 || last.program().steps().size() > MOST_STEPS) {
            return Optional.empty();
        }
        CutLines lines = new CutLines(last);
        return lines.all()
                .filter(line -> line.size() <= MOST_INPUTS)
                .filter(line -> CutCosts.of(after(last, line).program()).justify(lines.bytes(line)))
                .findFirst()
                .map(line -> along(plan, lines, line));
    }

    private static CutPlan along(Plan plan, CutLines lines, List<Integer> line) {
        Optional<Plan> cells = line.isEmpty() ? Optional.empty() : Optional.of(before(plan, line));
        ProgramPart rest = after(plan.root(), line);
        return new CutPlan(
                plan,
                cells,
                cells.isEmpty() ? Optional.of(plan.root().space().toString()) : PlanNames.of(cells.get()),
                line.stream().map(step -> lines.varies(step, CutLines.COLUMNS)).toList(),
                rest,
                CutCosts.of(rest.program()));
    }

    private static Plan before(Plan plan, List<Integer> line) {
        ProgramPart part = ProgramPart.of(plan.root(), line, List.of());
        Domain space = plan.root().space();
        Fragment root = new Fragment(
                space,
                space,
                Optional.empty(),
                part.program(),
                part.inputs(),
                part.ramps(),
                part.arguments().stream().mapToLong(Long::longValue).toArray());
        List<Atom> types = root.outputTypes();
        return new Plan(StructType.numbered(types), plan.domain(), root, List.of(), List.of());
    }

    private static ProgramPart after(Fragment last, List<Integer> line) {
        return ProgramPart.of(
                last, last.program().sinks().stream().map(Sink::value).toList(), line);
    }
}
