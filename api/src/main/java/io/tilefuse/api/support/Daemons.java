package io.tilefuse.api.support;

import java.util.concurrent.ThreadFactory;

/** Background threads, which must not keep a program from ending. */
@Internal
public final class Daemons {
    private Daemons() {}

    public static ThreadFactory named(String name) {
        return work -> {
            Thread thread = new Thread(work, name);
            thread.setDaemon(true);
            return thread;
        };
    }

    public static void start(String name, Runnable work) {
        named(name).newThread(work).start();
    }
}
