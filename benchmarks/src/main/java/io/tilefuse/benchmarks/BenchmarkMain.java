package io.tilefuse.benchmarks;

import io.tilefuse.benchmarks.rig.BenchmarkSetup;
import io.tilefuse.benchmarks.rig.Table;
import java.nio.file.Path;

/** Runs one benchmark. The arguments are its name, {@code full} or {@code quick}, a scratch folder, the launcher and the CSV file to write. */
public final class BenchmarkMain {
    private BenchmarkMain() {}

    public static void main(String[] arguments) throws Exception {
        BenchmarkSetup workspace =
                new BenchmarkSetup(arguments[1].equals("quick"), Path.of(arguments[2]), Path.of(arguments[3]));
        Table table = switch (arguments[0]) {
            case "product" -> LongProduct.measure(workspace);
            case "compile" -> CompileCost.measure(workspace);
            case "engines" -> EngineShares.measure(workspace);
            case "warm-up" -> WarmUp.measure(workspace);
            case "threads" -> ThreadScaling.measure(workspace);
            case "bandwidth" -> Bandwidth.measure(workspace);
            case "scaling" -> Scaling.measure(workspace);
            case "huge" -> HugeArray.measure(workspace);
            case "window" -> SmallWindow.measure(workspace);
            case "overtake" -> QueriesBesideScan.measure(workspace);
            case "load" -> Loading.measure(workspace);
            case "jdbc" -> Transfer.measure(workspace);
            case "append" -> Appending.measure(workspace);
            case "import" -> Importing.measure(workspace);
            case "daily" -> DailyFiles.measure(workspace);
            case "spread" -> TileSpread.measure(workspace);
            case "reuse" -> Replaying.measure(workspace);
            default -> throw new IllegalArgumentException("there is no benchmark named " + arguments[0]);
        };
        table.write(Path.of(arguments[4]));
    }
}
