package io.tilefuse.engine.reuse;

import io.tilefuse.model.space.Domain;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** The SHA-256 of a description. It stands for one of any length, and holds on to nothing that was described. */
record ContentHash(long first, long second, long third, long fourth) {
    /** Takes a description as numbers. A list must come after its length, so that no two descriptions read alike. */
    static final class Writer {
        private final MessageDigest digest = sha256();
        private final ByteBuffer pending = ByteBuffer.allocate(256);

        Writer add(long number) {
            if (!pending.hasRemaining()) {
                digest.update(pending.flip());
                pending.clear();
            }
            pending.putLong(number);
            return this;
        }

        @SuppressWarnings("EnumOrdinal") // A fingerprint never leaves this process.
        Writer add(Enum<?> word) {
            return add(word.ordinal());
        }

        Writer add(String text) {
            add(text.length());
            text.chars().forEach(this::add);
            return this;
        }

        Writer add(ContentHash other) {
            return add(other.first).add(other.second).add(other.third).add(other.fourth);
        }

        Writer add(Progression axis) {
            return add(axis.first()).add(axis.step()).add(axis.count());
        }

        Writer add(Domain box) {
            add(box.dimension());
            for (int axis = 0; axis < box.dimension(); axis++) {
                add(box.lo(axis)).add(box.hi(axis));
            }
            return this;
        }

        ContentHash finish() {
            digest.update(pending.flip());
            ByteBuffer hash = ByteBuffer.wrap(digest.digest());
            return new ContentHash(hash.getLong(), hash.getLong(), hash.getLong(), hash.getLong());
        }

        private static MessageDigest sha256() {
            try {
                return MessageDigest.getInstance("SHA-256");
            } catch (NoSuchAlgorithmException e) {
                throw new AssertionError("every JVM has SHA-256", e);
            }
        }
    }
}
