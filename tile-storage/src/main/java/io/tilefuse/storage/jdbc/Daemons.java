package io.tilefuse.storage.jdbc;

import java.util.concurrent.ThreadFactory;

/** Background threads, which must not keep a program from ending. */
public final class Daemons {
    private Daemons() {}

    public static ThreadFactory named(String name) {
        return work -> {
            Thread thread = new Thread(work, name);
            thread.setDaemon(true);
            return thread;
        };
    }
}
