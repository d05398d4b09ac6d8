package io.tilefuse.engine.wire;

import io.tilefuse.model.plan.Supply;
import io.tilefuse.model.tree.Leaf;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;

/** Parcels and reports as bytes. Both ends must trust each other, as the processes of one cluster do. */
public final class Wire {
    private Wire() {}

    public static byte[] write(Serializable message) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new Detaching(bytes)) {
            out.writeObject(message);
        } catch (IOException e) {
            throw new IllegalStateException("a part of a task is not plain data", e);
        }
        return bytes.toByteArray();
    }

    public static <T> T read(byte[] bytes, Class<T> type) {
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
            return type.cast(in.readObject());
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalStateException("the other end of a task has another version of Tilefuse", e);
        }
    }

    /** Writes a stage without the arrays and stages that it reads. Its {@link StageRecipe} says where those come from. */
    private static final class Detaching extends ObjectOutputStream {
        Detaching(OutputStream out) throws IOException {
            super(out);
            enableReplaceObject(true);
        }

        @Override
        protected Object replaceObject(Object part) {
            boolean needsNoCells = part instanceof Supply.Given given && given.leaf() instanceof Leaf.Box;
            return part instanceof Supply supply && !needsNoCells
                    ? new Supply.Detached(supply.domain(), supply.type())
                    : part;
        }
    }
}
