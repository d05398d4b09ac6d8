package io.tilefuse.engine.reuse;

import io.tilefuse.model.array.ArraySource;
import io.tilefuse.model.array.MemoryArray;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.plan.Access;
import io.tilefuse.model.plan.Fragment;
import io.tilefuse.model.plan.Gather;
import io.tilefuse.model.plan.Grouping;
import io.tilefuse.model.plan.Linear;
import io.tilefuse.model.plan.Program;
import io.tilefuse.model.plan.Ranking;
import io.tilefuse.model.plan.Remap;
import io.tilefuse.model.plan.Routine;
import io.tilefuse.model.plan.Scan;
import io.tilefuse.model.plan.Sink;
import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.plan.StageVisitor;
import io.tilefuse.model.plan.Step;
import io.tilefuse.model.plan.Supply;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tree.Groups;
import io.tilefuse.model.tree.Leaf;
import io.tilefuse.model.tree.Prefixes;
import io.tilefuse.model.tree.Windows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Compare, for what is computed: gives each stage of a plan a name that holds all that its values depend on, except its
 * window and the cells of its sources. A stage has none if it reads, even through others, an array that cannot be described:
 * an upload, a polygon's mask, a sort order.
 *
 * <p>A stage that reads another names it, and reads it in that one's own coordinates, as if it were stored. A bound that
 * no read crosses is left out, so that a name outlasts the growth of an array.
 */
final class ComputationNames {
    /** Literals and tables up to this size are described by their cells. */
    private static final long MOST_LITERAL_CELLS = 4096;

    private enum Word {
        FRAGMENT,
        GATHER,
        RANKING,
        REMAP,
        SCAN,
        WINDOWS,
        PREFIXES,
        INPUT,
        RAMP,
        ARGUMENT,
        OPERATION,
        STORE,
        REDUCE,
        SCATTER,
        VALUES,
        PRESENCE,
        BOX,
        STAGE,
        SOURCE,
        LITERAL,
        OUTPUTS
    }

    private final SourceStamps sources;
    private final Map<Stage, Computation> points = new HashMap<>();
    private final Map<Stage, Computation> outputs = new HashMap<>();

    /** The stages come each after those that it reads. */
    ComputationNames(List<Stage> stages, SourceStamps sources) {
        this.sources = sources;
        for (Stage stage : stages) {
            if (stage.supplies().stream().allMatch(this::isDescribable)) {
                try {
                    Computation ofPoints = describe(stage);
                    points.put(stage, ofPoints);
                    outputs.put(stage, condensed(stage, ofPoints));
                } catch (ArithmeticException outOfRange) {
                    // The stage stays nameless, and is always computed.
                }
            }
        }
    }

    /** What a stage takes in at each point of its space, and how it combines that. */
    Optional<Computation> ofPoints(Stage stage) {
        return Optional.ofNullable(points.get(stage));
    }

    /** What a stage gives at each cell of its domain. */
    Optional<Computation> ofOutputs(Stage stage) {
        return Optional.ofNullable(outputs.get(stage));
    }

    private boolean isDescribable(Supply supply) {
        if (supply instanceof Supply.Output output) {
            return outputs.containsKey(output.stage());
        }
        return supply.array()
                .map(array -> array.asSource().isPresent()
                        || (array instanceof MemoryArray && array.domain().cells() <= MOST_LITERAL_CELLS))
                .orElse(true);
    }

    private Computation describe(Stage stage) {
        StageDescription formula = new StageDescription(stage.space());
        formula.words().add(stage.kept()).add(stage.inputs().size());
        stage.inputs().forEach(input -> read(input, stage.space(), formula));
        return stage.accept(new Particulars(formula))
                .finish(stage.grouping().map(Grouping::groupAxis).orElse(-1));
    }

    /** Adds to a stage's formula all that its values depend on beside its inputs. */
    private final class Particulars implements StageVisitor<StageDescription> {
        private final StageDescription formula;

        Particulars(StageDescription formula) {
            this.formula = formula;
        }

        @Override
        public StageDescription fragment(Fragment fragment) {
            program(fragment.program(), fragment.arguments(), formula.words().add(Word.FRAGMENT));
            if (fragment.kept() < fragment.domain().dimension()) {
                formula.words().add(fragment.domain());
            }
            fragment.ramps().forEach(ramp -> formula.term(ramp, 0, 1));
            return formula;
        }

        @Override
        public StageDescription gather(Gather gather) {
            ContentHash.Writer words =
                    formula.words().add(Word.GATHER).add(gather.sources().size());
            for (Supply source : gather.sources()) {
                supply(source, gather.ranges(), words);
                // No term says where a computed coordinate leads, so the source's window is part of the name.
                computed(source).ifPresent(array -> array.space().axes().forEach(words::add));
            }
            return formula;
        }

        @Override
        public StageDescription ranking(Ranking ranking) {
            ContentHash.Writer words =
                    formula.words().add(Word.RANKING).add(ranking.statistics().size());
            ranking.statistics().forEach(statistic -> words.add(statistic.toString()));
            return formula;
        }

        @Override
        public StageDescription remap(Remap remap) {
            ContentHash.Writer words = formula.words().add(Word.REMAP);
            remap.blend().remapping().describe(words::add);
            words.add(String.valueOf(remap.blend().statistic()));
            return formula;
        }

        @Override
        public StageDescription scan(Scan scan) {
            ContentHash.Writer words = formula.words().add(Word.SCAN);
            Scan.Routines routines = scan.routines();
            for (Routine routine : List.of(routines.slide(), routines.merge())) {
                long[] arguments =
                        routine.arguments().stream().mapToLong(Long::longValue).toArray();
                program(routine.program(), arguments, words);
            }
            routines.empty().forEach(words::add);
            if (scan.members() instanceof Windows windows) {
                words.add(Word.WINDOWS).add(windows.length());
            } else if (scan.members() instanceof Prefixes prefixes) {
                runs(prefixes.runs(), words.add(Word.PREFIXES));
            } else {
                runs((Groups) scan.members(), words);
            }
            return formula;
        }
    }

    private static void runs(Groups groups, ContentHash.Writer words) {
        groups.forEachRun(
                new Interval(0, groups.length() - 1),
                Interval.ALL,
                (group, lo, hi) -> words.add(group).add(lo).add(hi));
    }

    private static void program(Program program, long[] arguments, ContentHash.Writer words) {
        words.add(program.steps().size());
        for (Step step : program.steps()) {
            words.add(step.type());
            if (step instanceof Step.Operation operation) {
                words.add(Word.OPERATION).add(operation.primitive());
                operation.operands().forEach(words::add);
            } else if (step instanceof Step.Argument argument) {
                words.add(Word.ARGUMENT).add(arguments[argument.slot()]);
            } else if (step instanceof Step.Ramp ramp) {
                words.add(Word.RAMP).add(ramp.slot());
            } else {
                words.add(Word.INPUT).add(((Step.Input) step).slot());
            }
        }
        words.add(program.sinks().size());
        for (Sink sink : program.sinks()) {
            words.add(sink.value());
            if (sink instanceof Sink.Scatter scatter) {
                words.add(Word.SCATTER).add(scatter.reducer()).add(scatter.key());
            } else if (sink instanceof Sink.Reduce reduce) {
                words.add(Word.REDUCE).add(reduce.reducer());
            } else {
                words.add(Word.STORE);
            }
        }
    }

    private void read(Access input, Domain space, StageDescription formula) {
        Domain image = input.image(space.intersection(input.needed()).orElse(space));
        supply(input.supply(), image.intervals(), formula.words());
        Optional<Computation> computed = computed(input.supply());
        for (int axis = 0; axis < image.dimension(); axis++) {
            Linear coordinate = input.coordinates().get(axis);
            if (computed.isPresent()) {
                Progression own = computed.get().space().axis(axis);
                formula.term(coordinate, own.first(), own.step());
            } else {
                formula.term(coordinate, 0, 1);
            }
        }
    }

    private Optional<Computation> computed(Supply supply) {
        return supply instanceof Supply.Output output ? ofOutputs(output.stage()) : Optional.empty();
    }

    /** Describes a supply that is read within some range on each axis. */
    private void supply(Supply supply, List<Interval> reached, ContentHash.Writer words) {
        words.add(supply.type()).add(reached.size());
        if (supply instanceof Supply.Output output) {
            Computation computed = ofOutputs(output.stage()).orElseThrow();
            words.add(Word.STAGE).add(computed.name()).add(output.channel());
            bounds(supply.domain(), computed.space(), reached, words);
            return;
        }
        Leaf leaf = ((Supply.Given) supply).leaf();
        if (leaf instanceof Leaf.Values values) {
            array(values.array(), values.channel(), words.add(Word.VALUES));
        } else if (leaf instanceof Leaf.Presence presence) {
            array(presence.array(), presence.channel(), words.add(Word.PRESENCE));
        } else {
            bounds(leaf.domain(), StridedBox.of(leaf.domain()), reached, words.add(Word.BOX));
        }
    }

    /** The ends of a domain that a read may pass, in the coordinates of the terms. */
    private static void bounds(Domain domain, StridedBox own, List<Interval> reached, ContentHash.Writer words) {
        for (int n = 0; n < domain.dimension(); n++) {
            Progression axis = own.axis(n);
            int below = reached.get(n).lo() < domain.lo(n) ? Long.signum(axis.step()) : 0;
            int above = reached.get(n).hi() > domain.hi(n) ? Long.signum(axis.step()) : 0;
            words.add(below).add(below == 0 ? 0 : axis.first());
            words.add(above).add(above == 0 ? 0 : axis.at(axis.count() - 1));
        }
    }

    private void array(TiledArray array, int channel, ContentHash.Writer words) {
        Optional<ArraySource> source = array.asSource();
        if (source.isPresent()) {
            SourceStamps.Name name = sources.name(source.get());
            words.add(Word.SOURCE).add(name.identity()).add(name.namesakes()).add(channel);
            return;
        }
        Channel cells = ((MemoryArray) array).load().channel(channel);
        words.add(Word.LITERAL).add(array.domain());
        for (int n = 0; n < cells.length(); n++) {
            words.add(cells.get(n)).add(cells.has(n) ? 1 : 0);
        }
    }

    /** The outputs depend on which points were condensed, and on how they were grouped. */
    private static Computation condensed(Stage stage, Computation points) {
        ContentHash.Writer words = new ContentHash.Writer().add(Word.OUTPUTS).add(points.name());
        int groupAxis = stage.grouping().map(Grouping::groupAxis).orElse(-1);
        List<Progression> axes = new ArrayList<>(StridedBox.of(stage.domain()).axes());
        for (int axis = 0; axis < stage.space().dimension(); axis++) {
            if (axis < stage.kept() && axis != groupAxis) {
                axes.set(axis, points.space().axis(axis));
            } else {
                words.add(axis).add(points.space().axis(axis));
            }
        }
        stage.grouping()
                .ifPresent(by -> runs(by.groups(), words.add(by.groupAxis()).add(by.memberAxis())));
        return new Computation(words.finish(), new StridedBox(axes));
    }
}
