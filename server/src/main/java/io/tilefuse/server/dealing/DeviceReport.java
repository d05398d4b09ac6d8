package io.tilefuse.server.dealing;

/**
 * What the page shows of a device.
 *
 * @param tiles how many of its tiles were passed on
 * @param tilesPerSecond is 0 while that is not known
 */
record DeviceReport(long id, String name, Standing standing, long tiles, double tilesPerSecond) {
    enum Standing {
        WATCHING,
        LENDING,
        LATE,
        WRONG
    }

    /** @param work that of a tile of the present picture */
    static DeviceReport of(Device device, String name, double work, double now) {
        Standing working = device.isLate(now) ? Standing.LATE : Standing.LENDING;
        double seconds = device.pace().isKnown() ? device.pace().secondsFor(work) : 0;
        return new DeviceReport(
                device.number(),
                name,
                device.isWrong() ? Standing.WRONG : device.lanes() > 0 ? working : Standing.WATCHING,
                device.tiles(),
                seconds > 0 ? device.lanes() / seconds : 0);
    }
}
