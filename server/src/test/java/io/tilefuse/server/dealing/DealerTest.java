package io.tilefuse.server.dealing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.tilefuse.server.dealing.Device.Assignment;
import io.tilefuse.views.TilePlace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Deals to devices of known speeds, on a clock of its own. */
class DealerTest {
    private static final double TICK = 0.001;
    private static final int TICKS_A_PATROL = 40;

    private final Map<Device, Double> seconds = new LinkedHashMap<>();
    private final Map<Device, Double> compiledAt = new HashMap<>();
    private String picture = "picture";
    private final Device server = device(0.1);
    private double now;
    private long jobs;
    private int dealt;

    private Device device(double secondsForATile) {
        Device device = new Device(seconds.size());
        device.lend(1);
        device.show(picture);
        seconds.put(device, secondsForATile);
        return device;
    }

    private List<TileJob> jobs(int tiles) {
        List<TileJob> open = new ArrayList<>();
        for (int n = 0; n < tiles; n++) {
            open.add(new TileJob(++jobs, new TileKey(picture, new TilePlace(9, n, 0)), 100));
        }
        return open;
    }

    /** How long so many tiles take. */
    private double screen(int tiles) {
        List<TileJob> open = jobs(tiles);
        double start = now;
        for (int tick = 0; !open.isEmpty(); tick++, now += TICK) {
            if (finishDue(open) || tick % TICKS_A_PATROL == 0) {
                dealt += Dealer.deal(open, List.copyOf(seconds.keySet()), now).size();
                assertThat(now - start).as("a tile is lost").isLessThan(60);
            }
        }
        return now - start;
    }

    /** Whether any device has answered. */
    private boolean finishDue(List<TileJob> open) {
        boolean any = false;
        for (Map.Entry<Device, Double> each : seconds.entrySet()) {
            Device device = each.getKey();
            for (Assignment held : List.copyOf(device.hand())) {
                if (now >= Math.max(held.since(), compiledAt.getOrDefault(device, 0.0)) + each.getValue()) {
                    any = true;
                    if (open.remove(device.finish(held.job().number(), now).orElseThrow())) {
                        device.credit();
                    }
                }
            }
        }
        return any;
    }

    @Test
    void sharesFollowSpeedsAndOnlyTrialsAreComputedTwice() {
        Device fast = device(0.05);
        Device slow = device(0.2);
        Device wide = device(0.2);
        wide.lend(3);
        screen(200);

        assertThat(server.tiles()).isCloseTo(40, withinPercentage(10));
        assertThat(fast.tiles()).isCloseTo(80, withinPercentage(10));
        assertThat(slow.tiles()).isCloseTo(20, withinPercentage(10));
        assertThat(wide.tiles()).isCloseTo(60, withinPercentage(10));
        assertThat(dealt).isBetween(200, 203);
    }

    @Test
    void theTimeToCompileEachPicturesKernelIsNotTakenForADevicesPace() {
        Device laptop = device(0.05);
        for (int n = 0; n < 10; n++) {
            now += 10;
            picture = "picture " + n;
            laptop.show(picture);
            compiledAt.put(laptop, now + 1);
            screen(20);
        }

        // The server draws half of each screen meanwhile, and a third of the rest.
        assertThat(laptop.tiles()).isBetween(60L, 70L);
    }

    @Test
    void devicesThatComeOneAfterAnotherAreTriedOnDifferentTiles() {
        List<TileJob> open = jobs(10);
        List<TileJob> tried = new ArrayList<>();
        for (int n = 0; n < 3; n++) {
            Device newcomer = device(0.1);
            Dealer.deal(open, List.copyOf(seconds.keySet()), now);
            tried.add(newcomer.hand().get(0).job());
        }

        assertThat(tried).doesNotHaveDuplicates();
    }

    @Test
    void aSlowPhoneNeverHoldsUpAScreen() {
        Device phone = device(3);
        for (int n = 0; n < 20; n++) {
            assertThat(screen(10)).isLessThan(1.05);
        }
        assertThat(phone.pace().secondsFor(100)).isCloseTo(3, withinPercentage(1));
    }

    @Test
    void aDeviceThatHangsDelaysOneTileAndWorksAgainWhenItWakes() {
        Device laptop = device(0.1);
        screen(20);
        seconds.put(laptop, Double.POSITIVE_INFINITY);

        assertThat(screen(2)).isBetween(0.5, 0.7);
        assertThat(screen(2)).isLessThan(0.25);
        assertThat(laptop.isLate(now)).isTrue();

        seconds.put(laptop, 0.1);
        screen(100);
        long before = laptop.tiles();
        screen(20);
        assertThat(laptop.tiles() - before).isBetween(9L, 11L);
    }

    @Test
    void aBrowserGetsNoTileOfAPictureThatItDoesNotShow() {
        Device elsewhere = device(0.01);
        screen(20);
        elsewhere.show("another");
        long before = elsewhere.tiles();
        screen(20);

        assertThat(elsewhere.tiles()).isPositive().isEqualTo(before);
    }
}
