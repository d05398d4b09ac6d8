package io.tilefuse.engine.explain;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.StructType;
import io.tilefuse.binder.contract.Answer;
import io.tilefuse.binder.contract.Binding;
import io.tilefuse.binder.contract.FromArray;
import io.tilefuse.binder.contract.ViewBinding;
import io.tilefuse.engine.scan.RowKernel;
import io.tilefuse.engine.task.LoopOrder;
import io.tilefuse.formats.text.ScalarText;
import io.tilefuse.jit.Kernels;
import io.tilefuse.jit.Signature;
import io.tilefuse.model.array.Overview;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.plan.Access;
import io.tilefuse.model.plan.Fragment;
import io.tilefuse.model.plan.Gather;
import io.tilefuse.model.plan.Linear;
import io.tilefuse.model.plan.Plan;
import io.tilefuse.model.plan.Ranking;
import io.tilefuse.model.plan.Remap;
import io.tilefuse.model.plan.Scan;
import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.plan.StageVisitor;
import io.tilefuse.model.plan.Step;
import io.tilefuse.model.plan.Supply;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tree.Leaf;
import io.tilefuse.model.tree.Windows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Puts plans into words: their stages in the order in which they run, and the source of each kernel. The same words are
 * given as one text, or as a {@link PlanOutline}.
 */
public final class PlanText {
    private static final int LONGEST_SIGNATURE = 2000;

    private final Optional<Profile> profile;
    private final List<String> lines = new ArrayList<>();
    private final Set<Signature> kernels = new LinkedHashSet<>();
    private final Map<TiledArray, String> names = new HashMap<>();
    private final List<PlanOutline.Part> parts = new ArrayList<>();
    private final List<String> totals = new ArrayList<>();
    private final Map<TiledArray, Whole> wholes = new HashMap<>();
    private String combination = "";

    /** The array that a part belongs to, and the channel of it at which the part begins. */
    private record Whole(TiledArray array, int firstChannel) {}

    /** With a profile, each stage also shows what it did. */
    public PlanText(Optional<Profile> profile) {
        this.profile = profile;
    }

    /** Starts the plans for one combination of arrays. */
    public void combination(int number, int count, Map<String, FromArray> variables) {
        name(variables, "", new HashSet<>());
        if (count > 1) {
            String heading = "combination " + (number + 1) + " of " + count;
            lines.add(heading);
            combination = heading + ", ";
        }
    }

    private void name(Map<String, FromArray> variables, String place, Set<ViewBinding> seen) {
        variables.forEach((name, array) -> {
            if (array instanceof Binding binding) {
                name(binding.array(), name + place);
            } else if (array instanceof ViewBinding view && seen.add(view)) {
                name(view.variables(), " in the view " + view.name(), seen);
            }
        });
    }

    private void name(TiledArray array, String name) {
        names.put(array, name);
        int channel = 0;
        for (TiledArray part : array.parts()) {
            wholes.put(part, new Whole(array, channel));
            channel += part.cellType().channels().size();
        }
        List<Overview> overviews = Overview.allOf(array);
        for (int n = 0; n < overviews.size(); n++) {
            names.put(overviews.get(n).cells(), "overview 1:" + Overview.step(n) + " of " + name);
        }
    }

    public void answer(Answer answer) {
        if (answer instanceof Answer.Raw raw) {
            plan("result", raw.plan());
        } else if (answer instanceof Answer.Encoded encoded) {
            plan("encode as " + encoded.encoding().format(), encoded.plan());
        } else {
            startPart("result: known without reading a cell");
        }
    }

    public void plan(String role, Plan plan) {
        List<PlanOutline.Node> nodes = startPart(role + ": " + plan.cellType() + over(plan.domain()));
        List<Stage> stages = plan.stages();
        for (int n = 0; n < stages.size(); n++) {
            Stage stage = stages.get(n);
            lines.add("  " + title(stage, stages) + over(stage.space()));
            List<String> details = new ArrayList<>(stage.accept(new Details(stages)));
            stage.grouping()
                    .ifPresent(
                            by -> details.add(0, "i%d is the group of i%d".formatted(by.groupAxis(), by.memberAxis())));
            profile.ifPresent(measured ->
                    details.addAll(measured.of(stage).map(StageFigures::lines).orElse(List.of("not needed"))));
            details.forEach(detail -> lines.add("    " + detail));
            nodes.add(node(stage, stages, details));
        }
    }

    private List<PlanOutline.Node> startPart(String title) {
        List<PlanOutline.Node> nodes = new ArrayList<>();
        lines.add(title);
        parts.add(new PlanOutline.Part(combination + title, nodes));
        return nodes;
    }

    private static String over(Domain domain) {
        return domain.dimension() == 0 ? "" : " over " + domain;
    }

    private PlanOutline.Node node(Stage stage, List<Stage> stages, List<String> details) {
        List<Integer> inputs = stage.supplies().stream()
                .filter(Supply.Output.class::isInstance)
                .map(supply -> stages.indexOf(((Supply.Output) supply).stage()))
                .distinct()
                .toList();
        return new PlanOutline.Node(
                title(stage, stages),
                over(stage.space()).strip(),
                inputs,
                details,
                stage.asFragment()
                        .map(fragment -> Kernels.source(LoopOrder.of(fragment).signature()))
                        .orElse(""),
                profile.flatMap(measured -> measured.of(stage))
                        .map(StageFigures::runMilliseconds)
                        .orElse(0.0));
    }

    private static String title(Stage stage, List<Stage> stages) {
        return stage.accept(new KindName()) + " " + (stages.indexOf(stage) + 1);
    }

    private static final class KindName implements StageVisitor<String> {
        @Override
        public String fragment(Fragment fragment) {
            return "fragment";
        }

        @Override
        public String gather(Gather gather) {
            return "gather";
        }

        @Override
        public String ranking(Ranking ranking) {
            return "ranking";
        }

        @Override
        public String scan(Scan scan) {
            return "scan";
        }

        @Override
        public String remap(Remap remap) {
            return "remap";
        }
    }

    /** The lines under the title of one of a plan's stages. */
    private final class Details implements StageVisitor<List<String>> {
        private final List<Stage> stages;

        Details(List<Stage> stages) {
            this.stages = stages;
        }

        @Override
        public List<String> ranking(Ranking ranking) {
            return List.of(ranking.statistics().stream().map(Object::toString).collect(Collectors.joining(", "))
                    + " of: " + read(ranking.inputs().get(0), stages));
        }

        @Override
        public List<String> scan(Scan scan) {
            String members = scan.members() instanceof Windows windows
                    ? "the last " + windows.length() + " steps"
                    : scan.condenses() ? "a group of steps" : "the steps so far";
            Scan.Routines routines = scan.routines();
            return List.of(
                    "each i0 has %s of i%d".formatted(members, scan.kept()),
                    "state: "
                            + routines.stateTypes().stream().map(Atom::toString).collect(Collectors.joining(", ")),
                    "values: "
                            + scan.inputs().stream()
                                    .map(input -> read(input, stages))
                                    .collect(Collectors.joining(", ")),
                    noted(RowKernel.signature(scan.condenses() ? routines.append() : routines.slide())));
        }

        @Override
        public List<String> remap(Remap remap) {
            return List.of(
                    remap.blend().remapping().toString(),
                    "of: "
                            + remap.inputs().stream()
                                    .map(input -> read(input, stages))
                                    .collect(Collectors.joining(", ")));
        }

        @Override
        public List<String> gather(Gather gather) {
            return List.of(
                    "from: "
                            + gather.sources().stream()
                                    .map(source -> name(source, stages))
                                    .collect(Collectors.joining(", ")),
                    "at: "
                            + gather.inputs().stream()
                                    .map(input -> read(input, stages))
                                    .collect(Collectors.joining(", ")));
        }

        @Override
        public List<String> fragment(Fragment fragment) {
            LoopOrder order = LoopOrder.of(fragment);
            List<String> details = new ArrayList<>();
            if (!order.axes().isEmpty()) {
                details.add("loops: "
                        + order.axes().stream()
                                .map(axis -> "i" + axis + (axis < fragment.kept() ? "" : " (condensed)"))
                                .collect(Collectors.joining(", ")));
            }
            for (int n = 0; n < fragment.inputs().size(); n++) {
                details.add("in" + n + ": " + read(fragment.inputs().get(n), stages));
            }
            for (int n = 0; n < fragment.ramps().size(); n++) {
                details.add("ramp" + n + ": " + fragment.ramps().get(n));
            }
            long[] values = fragment.arguments();
            List<String> arguments = fragment.program().steps().stream()
                    .filter(Step.Argument.class::isInstance)
                    .map(Step.Argument.class::cast)
                    .map(step -> ScalarText.of(
                            step.type(),
                            new Tile(Domain.POINT, List.of(Channel.filled(step.type(), 1, values[step.slot()])))))
                    .toList();
            if (!arguments.isEmpty()) {
                details.add("arguments: " + String.join(", ", arguments));
            }
            details.add(noted(order.signature()));
            return details;
        }

        private String noted(Signature signature) {
            kernels.add(signature);
            String text = signature.toString();
            return "signature " + signature.id() + ": "
                    + (text.length() > LONGEST_SIGNATURE ? text.substring(0, LONGEST_SIGNATURE) + " ..." : text);
        }
    }

    private String read(Access input, List<Stage> stages) {
        String place = input.coordinates().stream().map(Linear::toString).collect(Collectors.joining(", ", "[", "]"));
        return name(input.supply(), stages) + (input.coordinates().isEmpty() ? "" : place);
    }

    private String name(Supply supply, List<Stage> stages) {
        if (supply instanceof Supply.Output output) {
            return "out" + output.channel() + " of " + title(output.stage(), stages);
        }
        Leaf leaf = ((Supply.Given) supply).leaf();
        if (leaf instanceof Leaf.Values values) {
            return name(values.array(), values.channel());
        }
        return leaf instanceof Leaf.Presence presence
                ? "cells present in " + name(presence.array(), presence.channel())
                : "inside " + leaf.domain() + " at ";
    }

    private String name(TiledArray part, int channelOfPart) {
        Whole whole = wholes.getOrDefault(part, new Whole(part, 0));
        TiledArray array = whole.array();
        int channel = whole.firstChannel() + channelOfPart;
        String variable = names.getOrDefault(array, "(" + array.cellType() + " " + array.domain() + ")");
        if (array.cellType() instanceof StructType struct
                && struct.fields().size() == struct.channels().size()) {
            return variable + "." + struct.names().get(channel);
        }
        return array.cellType() instanceof Atom ? variable : variable + "#" + channel;
    }

    public void totals(int results, long nanos) {
        totals.add("results: " + results);
        profile.ifPresent(measured -> totals.addAll(measured.total().lines()));
        profile.ifPresent(measured -> totals.addAll(measured.executorLines()));
        totals.add("elapsed: " + StageFigures.milliseconds(nanos));
        lines.add("total");
        totals.forEach(line -> lines.add("  " + line));
    }

    public PlanOutline outline() {
        return new PlanOutline(parts, totals);
    }

    public String withSources() {
        Stream<String> sources = kernels.stream()
                .map(signature -> "\nsource of " + signature.id() + "\n"
                        + Kernels.source(signature).stripTrailing());
        return lines.isEmpty()
                ? "no arrays"
                : Stream.concat(lines.stream(), sources).collect(Collectors.joining("\n"));
    }
}
