package io.tilefuse.storage.crash;

import io.tilefuse.api.StorageException;
import io.tilefuse.storage.jdbc.BaseDatabase;
import java.lang.reflect.Field;
import java.util.AbstractCollection;
import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;

/** Makes H2's writing of chunks as awkward as it can be in life, all the time. */
final class Storing {
    private Storing() {}

    /** Has H2 pause between the maps that it captures for a chunk. */
    static void addPauses(BaseDatabase database) {
        try {
            Field field = MVStore.class.getDeclaredField("maps");
            field.setAccessible(true);
            MVStore store = storeOf(database);
            if (!(field.get(store) instanceof PausingMaps)) {
                field.set(store, new PausingMaps((Map<?, ?>) field.get(store)));
            }
        } catch (ReflectiveOperationException otherVersion) {
            throw new LinkageError("H2 has changed", otherVersion);
        }
    }

    /** Writes a chunk whatever others are doing, as H2 does when its memory fills. */
    static void interrupt(BaseDatabase database) {
        try {
            addPauses(database); // H2 may have been started again
            storeOf(database).commit();
        } catch (MVStoreException | StorageException restarted) {
            Schedule.pause();
        }
    }

    private static MVStore storeOf(BaseDatabase database) {
        return database.stores()
                .catalog()
                .read(
                        () -> "find the store",
                        sql -> ((SessionLocal) ((JdbcConnection) sql).getSession())
                                .getDatabase()
                                .getStore()
                                .getMvStore());
    }

    private static final class PausingMaps extends ConcurrentHashMap<Object, Object> {
        PausingMaps(Map<?, ?> maps) {
            super(maps);
        }

        @Override
        public Collection<Object> values() {
            Collection<Object> maps = super.values();
            boolean capturing = StackWalker.getInstance()
                    .walk(frames -> frames.limit(3)
                            .anyMatch(frame -> frame.getMethodName().equals("collectChangedMapRoots")));
            return !capturing
                    ? maps
                    : new AbstractCollection<>() {
                        @Override
                        public Iterator<Object> iterator() {
                            return pausing(maps.iterator());
                        }

                        @Override
                        public int size() {
                            return maps.size();
                        }
                    };
        }

        private static Iterator<Object> pausing(Iterator<Object> maps) {
            return new Iterator<>() {
                @Override
                public boolean hasNext() {
                    return maps.hasNext();
                }

                @Override
                public Object next() {
                    Schedule.pause();
                    return maps.next();
                }

                @Override
                public void remove() {
                    maps.remove();
                }
            };
        }
    }
}
