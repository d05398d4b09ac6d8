package io.tilefuse.engine.cluster;

import io.tilefuse.api.Engine;
import io.tilefuse.engine.task.Observer;
import io.tilefuse.engine.wire.PackedTile;
import io.tilefuse.engine.wire.ParcelReport;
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
final class ReportRecorder implements Observer {
    private final boolean detailed;
    private final IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>();
    private final Map<ParcelReport.Ran, Long> nanos = new HashMap<>();
    private final Set<ParcelReport.Loaded> loads = new LinkedHashSet<>();
    private int newKernels;

    ReportRecorder(boolean detailed) {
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
            nanos.merge(new ParcelReport.Ran(number(stage), engine, 0), taken, Long::sum);
        }
    }

    @Override
    public void loading(Stage stage, TiledArray array, TileRef tile) {
        if (detailed && numbers.containsKey(array)) {
            loads.add(new ParcelReport.Loaded(number(stage), number(array), tile.box(), tile.isCached()));
        }
    }

    private int number(Object part) {
        return Objects.requireNonNull(numbers.get(part));
    }

    ParcelReport.Done report(List<PackedTile> tiles, long visited) {
        List<ParcelReport.Ran> runs = new ArrayList<>();
        nanos.forEach((ran, sum) -> runs.add(new ParcelReport.Ran(ran.stage(), ran.engine(), sum)));
        return new ParcelReport.Done(tiles, visited, newKernels, runs, List.copyOf(loads));
    }

    static void replay(ParcelReport.Done report, ParcelBuilder.Docket docket, String executor, Observer observer) {
        observer.ranOn(executor, report.newKernels());
        for (ParcelReport.Ran ran : report.runs()) {
            Stage stage = docket.stages().get(ran.stage());
            Engine engine = ran.engine();
            if (engine == null) {
                observer.gathered(stage, ran.nanos());
            } else {
                observer.ranKernel(stage, engine, ran.nanos());
            }
        }
        for (ParcelReport.Loaded tile : report.loads()) {
            observer.loading(docket.stages().get(tile.stage()), docket.arrays().get(tile.array()), tile);
        }
    }
}
