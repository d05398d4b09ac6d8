package io.tilefuse.storage.crash;

import io.tilefuse.api.StorageException;
import io.tilefuse.storage.Store;
import io.tilefuse.storage.contract.Change;
import io.tilefuse.storage.contract.Snapshot;
import io.tilefuse.storage.h2.H2Folder;
import io.tilefuse.storage.jdbc.BaseDatabase;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;

/** The recorded life of one database under eight clients and the garbage collector, over two openings. */
final class Simulation {
    private static final int CLIENTS = 8;
    private static final int OPENINGS = 2;

    private final Path folder;
    private final MemoryDisk disk = new MemoryDisk();
    private final List<Client> clients = new ArrayList<>();
    private final AtomicInteger refusals = new AtomicInteger();
    private final int start;

    /**
     * @param folder an empty one, for the files that the disk in memory does not hold
     * @param faultRate the share of writes and syncs that fail. If any do, the first opening is also killed
     */
    Simulation(Path folder, long seed, int steps, double faultRate) {
        this.folder = folder;
        Random random = new Random(seed);
        try (Store store = Store.open(open(disk), 0);
                Change change = store.change()) {
            Client.SHARED.forEach(name -> change.createCollection(name, "LongSet1"));
            change.commit();
        }
        start = disk.now();
        for (int opening = 0; opening < OPENINGS; opening++) {
            H2Folder files = open(disk);
            try (Store store = Store.open(files, 0)) {
                disk.failSome(faultRate, random.nextLong());
                if (faultRate > 0 && opening == 0) {
                    disk.dieAt(disk.now() + random.nextInt(40 * steps));
                }
                run(store, files.database(), steps, new Schedule(random.nextLong()), random);
            }
            disk.failSome(0, 0);
            disk.dieAt(Integer.MAX_VALUE);
        }
    }

    private H2Folder open(MemoryDisk on) {
        return H2Folder.open(folder, Duration.ZERO, on);
    }

    private void run(Store store, BaseDatabase database, int steps, Schedule schedule, Random random) {
        AtomicInteger working = new AtomicInteger(CLIENTS);
        Storing.addPauses(database);
        while (clients.stream().filter(Client::isSure).count() < CLIENTS) {
            clients.add(new Client(clients.size(), random.nextLong(), disk::now));
        }
        for (Client client : clients.stream().filter(Client::isSure).toList()) {
            schedule.add(() -> {
                try {
                    for (int step = 0; step < steps; step++) {
                        if (!client.step(store)) {
                            refusals.incrementAndGet();
                        }
                        Schedule.pause();
                    }
                } finally {
                    working.decrementAndGet();
                }
            });
        }
        schedule.add(() -> repeat(working, 12, () -> collect(store)));
        schedule.add(() -> repeat(working, 6, () -> Storing.interrupt(database)));
        schedule.run();
    }

    private static void repeat(AtomicInteger working, int pauses, Runnable work) {
        for (int n = 1; working.get() > 0; n++) {
            Schedule.pause();
            if (n % pauses == 0) {
                work.run();
            }
        }
    }

    private void collect(Store store) {
        try {
            store.collectGarbage();
        } catch (StorageException failure) {
            refusals.incrementAndGet();
        }
    }

    /** The moments at which a crash can fall: before, between and after the writes and syncs. */
    int firstMoment() {
        return start;
    }

    int lastMoment() {
        return disk.now();
    }

    /** How many transactions and collections of garbage failed. */
    int refusals() {
        return refusals.get();
    }

    MemoryDisk crash(int moment, MemoryDisk.Crash crash, Random random) {
        return disk.after(moment, crash, random);
    }

    /** Whether the database opens. It need not, on a disk that fails. */
    boolean opens(MemoryDisk on) {
        try (Store store = Store.open(open(on), 0)) {
            return store.registry().isEmpty();
        } catch (StorageException failure) {
            return false;
        }
    }

    /** What is wrong with the database that a crash left: on opening, or after one more write and a collection. */
    Optional<String> faultIn(MemoryDisk left, int moment) {
        try (Store store = Store.open(open(left), 1 << 20)) {
            return wrongClient(store, moment).or(() -> {
                Client later = new Client(clients.size(), moment, left::now);
                if (!later.step(store)) {
                    return Optional.of("a further write failed");
                }
                store.collectGarbage();
                return store.check(() -> {}).problems().stream().findFirst().or(() -> wrongClient(store, moment));
            });
        } catch (RuntimeException | AssertionError | OutOfMemoryError failure) {
            // H2 allocates whatever length a damaged page claims.
            return Optional.of(failure.toString());
        }
    }

    private Optional<String> wrongClient(Store store, int moment) {
        try (Snapshot snapshot = store.snapshot()) {
            return clients.stream()
                    .filter(client -> !client.accepts(snapshot, moment))
                    .findFirst()
                    .map(client ->
                            "a write of client " + clients.indexOf(client) + " is lost, torn, or there though refused");
        }
    }
}
