package io.tilefuse.server.dealing;

import io.tilefuse.server.dealing.Device.Assignment;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;

/**
 * Gives each next tile to the device that would finish it first.
 *
 * <p>It plays the whole queue through with the devices' paces, but hands over only the tiles that can start now. The others
 * wait for the next deal, which follows every event and knows more. So a slow device gets a tile only while the queue is long
 * enough to outlast it, and no tile is ever queued behind a device that stalls.
 *
 * <p>A device whose pace is unknown or old gets one tile on trial, from the end of the queue. That tile stays in the queue,
 * as do those of a late device. The first answer counts.
 */
final class Dealer {
    record Deal(Device device, TileJob job) {}

    private Dealer() {}

    /** Puts tiles into the devices' hands, and says which. The most urgent jobs come first. */
    static List<Deal> deal(Collection<TileJob> jobs, List<Device> devices, double now) {
        Set<TileJob> awaited = new HashSet<>();
        Map<Device, PriorityQueue<Double>> freeTimes = new LinkedHashMap<>();
        List<Device> punctual = devices.stream()
                .filter(device -> !device.isWrong() && !device.isLate(now))
                .toList();
        for (Device device : punctual) {
            device.hand().stream().filter(held -> !held.isTrial()).forEach(held -> awaited.add(held.job()));
            if (device.lanes() > 0 && (device.isServer() || device.pace().isKnown())) {
                freeTimes.put(device, device.freeTimes(now));
            }
        }
        List<Deal> deals = new ArrayList<>();
        List<TileJob> left = new ArrayList<>();
        for (TileJob job : jobs) {
            if (!awaited.contains(job) && !job.isBeingChecked() && !place(job, freeTimes, now, deals)) {
                left.add(job);
            }
        }
        // Of two trials of one tile, one would be for nothing.
        punctual.forEach(device -> device.hand().forEach(held -> left.remove(held.job())));
        for (Device device : punctual) {
            if (device.lanes() > 0 && device.hand().isEmpty() && !device.pace().isFresh(now)) {
                left.stream()
                        .filter(device::mayTake)
                        .reduce((first, last) -> last)
                        .ifPresent(job -> {
                            left.remove(job);
                            deals.add(hand(device, new Assignment(job, now, !device.isServer())));
                        });
            }
        }
        return deals;
    }

    /** Books the lane that would finish the job first, and says whether it could start there. */
    private static boolean place(
            TileJob job, Map<Device, PriorityQueue<Double>> freeTimes, double now, List<Deal> deals) {
        return freeTimes.entrySet().stream()
                .filter(lanes -> lanes.getKey().mayTake(job))
                .min(Comparator.comparingDouble(lanes ->
                        lanes.getValue().element() + lanes.getKey().pace().secondsFor(job.work())))
                .map(lanes -> {
                    Device device = lanes.getKey();
                    lanes.getValue()
                            .add(lanes.getValue().remove() + device.pace().secondsFor(job.work()));
                    return device.hand().size() < device.lanes()
                            && deals.add(hand(device, new Assignment(job, now, false)));
                })
                .orElse(false);
    }

    private static Deal hand(Device device, Assignment assignment) {
        device.hand().add(assignment);
        return new Deal(device, assignment.job());
    }
}
