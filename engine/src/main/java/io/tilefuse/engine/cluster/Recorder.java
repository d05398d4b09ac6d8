package io.tilefuse.engine.cluster;

import io.tilefuse.api.Engine;
import io.tilefuse.engine.task.Observer;
import io.tilefuse.engine.wire.PackedTile;
import io.tilefuse.engine.wire.Report;
import io.tilefuse.jit.Kernels;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.tile.TileRef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Notes on an executor what the statement's own observer is told later. One thread uses it. */
final class Recorder implements Observer {
    private final boolean detailed;
    private final IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>();
    private final Map<Report.Ran, Long> nanos = new HashMap<>();
    private final Set<Report.Loaded> loads = new LinkedHashSet<>();
    private int newKernels;

    Recorder(boolean detailed) {
        this.detailed = detailed;
    }

    /** Says which number a stage or an array has in the parcel. */
    void name(Object part, int number) {
        numbers.put(part, number);
    }

    @Override
    public void foundKernel(Stage stage, Kernels.Lookup lookup) {
        newKernels += lookup.cached() ? 0 : 1;
    }

    @Override
    public void ranKernel(Stage stage, Engine engine, long taken) {
        ran(stage, engine, taken);
    }

    @Override
    public void gathered(Stage stage, long taken) {
        ran(stage, null, taken);
    }

    private void ran(Stage stage, @Nullable Engine engine, long taken) {
        if (detailed) {
            nanos.merge(new Report.Ran(number(stage), engine, 0), taken, Long::sum);
        }
    }

    @Override
    public void loading(Stage stage, TiledArray array, TileRef tile) {
        if (detailed && numbers.containsKey(array)) {
            loads.add(new Report.Loaded(number(stage), number(array), tile.box(), tile.isCached()));
        }
    }

    private int number(Object part) {
        return Objects.requireNonNull(numbers.get(part));
    }

    Report.Done report(List<PackedTile> tiles, long visited) {
        List<Report.Ran> runs = new ArrayList<>();
        nanos.forEach((ran, sum) -> runs.add(new Report.Ran(ran.stage(), ran.engine(), sum)));
        return new Report.Done(tiles, visited, newKernels, runs, List.copyOf(loads));
    }

    static void replay(Report.Done report, ParcelBuilder.Docket docket, String executor, Observer observer) {
        observer.ranOn(executor, report.newKernels());
        for (Report.Ran ran : report.runs()) {
            Stage stage = docket.stages().get(ran.stage());
            Engine engine = ran.engine();
            if (engine == null) {
                observer.gathered(stage, ran.nanos());
            } else {
                observer.ranKernel(stage, engine, ran.nanos());
            }
        }
        for (Report.Loaded tile : report.loads()) {
            observer.loading(docket.stages().get(tile.stage()), docket.arrays().get(tile.array()), tile);
        }
    }
}
