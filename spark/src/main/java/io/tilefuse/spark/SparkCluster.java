package io.tilefuse.spark;

import io.tilefuse.api.StorageException;
import io.tilefuse.engine.cluster.ParcelRunner;
import io.tilefuse.engine.schedule.Workers;
import io.tilefuse.engine.wire.Cluster;
import io.tilefuse.model.StopSignal;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.SimpleFutureAction;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Tuple2;
import scala.collection.Iterator;
import scala.collection.immutable.Seq;
import scala.concurrent.ExecutionContext;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;
import scala.runtime.BoxedUnit;

/** Runs each batch of tasks as one Spark job with a partition for each task. Spark runs a lost task again. */
public final class SparkCluster implements Cluster {

    private final Supplier<SparkContext> starter;

    /** Spark finds classes through the calling thread's loader, so all calls are made on this thread, which has it. */
    private final ExecutorService driver = Executors.newSingleThreadExecutor(work -> {
        Thread thread = new Thread(work, "tilefuse-spark-driver");
        thread.setContextClassLoader(SparkCluster.class.getClassLoader());
        thread.setDaemon(true);
        return thread;
    });

    private @Nullable SparkContext context;

    /** @param starter is called when a context is first needed, and again if that has stopped */
    public SparkCluster(Supplier<SparkContext> starter) {
        this.starter = starter;
    }

    private SparkContext context() {
        if (context == null || context.isStopped()) {
            context = starter.get();
        }
        return context;
    }

    /** Waits for Spark to start, unless the statement is stopped first. */
    @Override
    public int slots() {
        CompletableFuture<Integer> slots = CompletableFuture.supplyAsync(
                        () -> context().defaultParallelism(), driver)
                .exceptionally(failure -> {
                    throw failed("Spark did not start", Objects.requireNonNullElse(failure.getCause(), failure));
                });
        return Workers.await(slots, StopSignal::check);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The replies get every failure.
    public List<CompletableFuture<Reply>> submit(List<Task> tasks) {
        List<CompletableFuture<Reply>> replies = Stream.generate(CompletableFuture<Reply>::new)
                .limit(tasks.size())
                .toList();
        CompletableFuture.runAsync(() -> start(tasks, replies), driver)
                .exceptionally(failure -> fail(replies, Objects.requireNonNullElse(failure.getCause(), failure)));
        return replies;
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void start(List<Task> tasks, List<CompletableFuture<Reply>> replies) {
        SparkContext spark = context();
        RDD<byte[]> work = spark.makeRDD(
                seq(tasks.stream()
                        .map(task -> new Tuple2<>(
                                task.work(), seq(Stream.of(task.host()).filter(host -> !host.isEmpty()))))),
                ClassTag.apply(byte[].class));
        SimpleFutureAction<Object> job = spark.submitJob(
                work,
                new Execute(),
                seq(IntStream.range(0, tasks.size()).mapToObj(n -> (Object) n)),
                (n, result) -> {
                    replies.get((Integer) n).complete(new Reply(result._1(), result._2()));
                    return BoxedUnit.UNIT;
                },
                () -> BoxedUnit.UNIT);
        job.onComplete(end -> end.isFailure() ? fail(replies, end.failed().get()) : null, ExecutionContext.global());
        CompletableFuture<Void> unwanted = new CompletableFuture<>();
        unwanted.thenRun(job::cancel);
        replies.forEach(reply -> reply.whenComplete((done, failure) -> {
            if (reply.isCancelled()) {
                unwanted.complete(null);
            }
        }));
    }

    private static <T> Seq<T> seq(Stream<T> items) {
        return CollectionConverters.asScala(items.toList()).toVector();
    }

    private static @Nullable Void fail(List<CompletableFuture<Reply>> replies, Throwable cause) {
        StorageException failure = failed("the job on Spark failed", cause);
        replies.forEach(reply -> reply.completeExceptionally(failure));
        return null;
    }

    /** After their first line, Spark's messages hold stack traces. */
    private static StorageException failed(String what, Throwable cause) {
        String message = Objects.requireNonNullElse(cause.getMessage(), cause.toString());
        return new StorageException(what + ": " + message.lines().findFirst().orElse(""), cause);
    }

    /** Runs on an executor, and gives the outcome with that executor's name. */
    private static final class Execute implements Function1<Iterator<byte[]>, Tuple2<byte[], String>>, Serializable {
        private static final long serialVersionUID = 1;

        @Override
        public Tuple2<byte[], String> apply(Iterator<byte[]> partition) {
            SparkEnv here = SparkEnv.get();
            return new Tuple2<>(
                    ParcelRunner.execute(partition.next(), TaskContext.get()::isInterrupted),
                    here.executorId() + " on "
                            + here.blockManager().blockManagerId().host());
        }
    }
}
