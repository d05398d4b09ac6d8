package io.tilefuse.server.dealing;

import io.tilefuse.api.Control;
import io.tilefuse.api.FileAccess;
import io.tilefuse.api.Request;
import io.tilefuse.server.dealing.ViewerMessage.Declining;
import io.tilefuse.server.dealing.ViewerMessage.Lending;
import io.tilefuse.server.dealing.ViewerMessage.Looking;
import io.tilefuse.server.dealing.ViewerMessage.Wanting;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The computing of one shared view. Each event changes what is wanted or who can work, and ends in {@link #settle}.
 *
 * <p>A job lasts for as long as somebody wants its tile, whatever happens to those who hold it, so no tile is lost. A
 * browser's tile is passed on only after a sample of it has proved right. Thread-safe.
 */
final class Workshop {
    private static final int MOST_LANES = 8;
    private static final int PROCESSORS = Runtime.getRuntime().availableProcessors();

    /** As many as one viewer would otherwise ask for at once. */
    private static final int MOST_SERVER_LANES = 4;

    private final String view;
    private final FileAccess access;
    private final ServerDrawing drawing;
    private final PassedTiles passed;
    private final Device server = new Device(Device.SERVER);
    private final List<Participant> people = new ArrayList<>();
    private Map<TileKey, TileJob> jobs = new LinkedHashMap<>();
    private long jobsSoFar;
    private double latestWork;
    private List<DeviceReport> reported = List.of();

    /** @param access the files that every user may read */
    Workshop(String view, FileAccess access, ServerDrawing drawing, PassedTiles passed) {
        this.view = view;
        this.access = access;
        this.drawing = drawing;
        this.passed = passed;
    }

    synchronized int size() {
        return people.size();
    }

    synchronized void join(Participant person) {
        people.add(person);
        person.say(Map.of("you", person.device().number()));
        report();
    }

    synchronized void leave(Participant person) {
        people.remove(person);
        person.lookElsewhere(0);
        settle();
        report();
    }

    synchronized void hear(Participant person, ViewerMessage message) {
        if (message instanceof Lending lending) {
            person.device().lend(Math.min(MOST_LANES, lending.lanes()));
        } else if (message instanceof Looking looking) {
            look(person, looking);
        } else if (message instanceof Wanting wanting) {
            person.want(wanting.more(), wanting.fewer());
        } else if (message instanceof Declining declining) {
            Device device = person.device();
            device.release(declining.job()).ifPresent(held -> held.job().refuse(device.number()));
        }
        settle();
    }

    private void look(Participant person, Looking looking) {
        Control control = person.lookElsewhere(looking.serial());
        Request query = Request.of(Objects.requireNonNull(looking.look().get("query")))
                .withFileAccess(access)
                .withOwner(person.member().guest().name());
        drawing.bind(
                query,
                name -> Optional.ofNullable(looking.look().get(name)),
                looking.level(),
                control,
                sight -> afterwards(() -> {
                    if (!control.isCancelled()) {
                        person.see(sight);
                    }
                }));
    }

    /** Takes a browser's tile. False if it was not dealt that job. */
    synchronized boolean receive(Participant person, long number, byte[] answer) {
        Device maker = person.device();
        Optional<TileJob> finished = maker.finish(number, now());
        finished.filter(job -> isOpen(job) && !maker.isWrong()).ifPresent(job -> {
            job.beginCheck();
            drawing.check(
                    sightOf(job),
                    job,
                    answer,
                    maker.tiles() == 0,
                    verdict -> afterwards(() -> {
                        job.endCheck();
                        if (verdict.equals(Optional.of(false))) {
                            condemn(maker);
                        } else if (!maker.isWrong()) {
                            close(job, maker, verdict.map(right -> answer));
                        }
                    }));
        });
        settle();
        return finished.isPresent();
    }

    /** Its earlier tiles may have been wrong where they were not sampled, so the viewers are told to ask again. */
    private void condemn(Device maker) {
        maker.condemn();
        passed.dropThoseOf(maker);
        people.forEach(person -> person.say(Map.of("recall", maker.number())));
    }

    private void draw(TileJob job) {
        drawing.draw(
                sightOf(job),
                job,
                png -> afterwards(() -> {
                    if (png.isPresent()) {
                        server.finish(job.number(), now());
                    } else {
                        server.release(job.number());
                    }
                    close(job, server, png);
                }));
    }

    /** Ends a job with its tile or its failure, unless another device was first. */
    private void close(TileJob job, Device maker, Optional<byte[]> bytes) {
        if (!isOpen(job)) {
            return;
        }
        Optional<FinishedTile> tile = bytes.map(made -> new FinishedTile(maker.number(), made));
        if (tile.isPresent()) {
            maker.credit();
            latestWork = job.work();
            passed.keep(view, job.key(), tile.get());
        }
        for (Participant person : wanting(job).toList()) {
            tile.ifPresentOrElse(
                    made -> person.give(job.key(), made), () -> person.sendAway(List.of(TileSpot.of(job.key()))));
        }
    }

    private synchronized void afterwards(Runnable event) {
        event.run();
        settle();
    }

    /** Called several times a second, since a device that hangs causes no event. */
    synchronized void patrol() {
        settle();
        report();
    }

    /** Makes the jobs those of the tiles that are wanted, and deals them. */
    private void settle() {
        Map<TileKey, TileJob> earlier = jobs;
        jobs = new LinkedHashMap<>();
        for (Participant person : people) {
            for (TileKey key : person.wanted()) {
                double work = person.sight().orElseThrow().work();
                passed.find(view, key)
                        .ifPresentOrElse(
                                tile -> person.give(key, tile),
                                () -> jobs.computeIfAbsent(
                                        key,
                                        first -> Objects.requireNonNullElseGet(
                                                earlier.remove(key), () -> new TileJob(++jobsSoFar, key, work))));
            }
        }
        earlier.values().forEach(job -> job.control().cancel());
        List<Device> devices = new ArrayList<>(List.of(server));
        people.forEach(person -> devices.add(person.device()));
        // Among lenders the server too gives half of its processors, and keeps the rest for their cells and its checks.
        boolean isHelped = people.stream().anyMatch(person -> person.device().lanes() > 0);
        server.lend(Math.min(MOST_SERVER_LANES, isHelped ? Math.max(1, PROCESSORS / 2) : PROCESSORS));
        for (Dealer.Deal deal : Dealer.deal(jobs.values(), devices, now())) {
            people.stream()
                    .filter(person -> person.device().equals(deal.device()))
                    .findFirst()
                    .ifPresentOrElse(person -> person.assign(deal.job()), () -> draw(deal.job()));
        }
    }

    private void report() {
        List<DeviceReport> reports = new ArrayList<>(List.of(DeviceReport.of(server, "", latestWork, now())));
        for (Participant person : people) {
            reports.add(DeviceReport.of(person.device(), person.member().guest().name(), latestWork, now()));
        }
        if (!reports.equals(reported)) {
            reported = reports;
            people.forEach(person -> person.say(Map.of("devices", reports)));
        }
    }

    private boolean isOpen(TileJob job) {
        return job.equals(jobs.get(job.key()));
    }

    private Stream<Participant> wanting(TileJob job) {
        return people.stream().filter(person -> person.wants(job.key()));
    }

    private Sight sightOf(TileJob job) {
        return wanting(job)
                .flatMap(person -> person.sight().stream())
                .findFirst()
                .orElseThrow();
    }

    private static double now() {
        return System.nanoTime() / 1e9;
    }
}
