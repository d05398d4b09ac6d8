package io.tilefuse.storage.h2;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.h2.store.fs.FileBaseDefault;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FreezingFileTest {
    @TempDir
    Path folder;

    @Test
    void keepsWhatFollowsAFailedWriteInMemoryAlone() throws IOException {
        Path path = Files.writeString(folder.resolve("file"), "abcdef");
        try (FreezingFile file = new FreezingFile(new RefusingOnce(path))) {
            file.write(text("B"), 1);
            assertThat(path).hasContent("abcdef");
            file.thaw();
            assertThat(file.failure()).isEmpty();
            file.write(text("!FGH"), 4);
            file.write(text("DE"), 3);
            file.truncate(1);

            ByteBuffer found = ByteBuffer.allocate(20);
            assertThat(file.read(found, 1)).isEqualTo(7);
            assertThat(found.flip()).isEqualTo(text("BcDEFGH"));
            assertThat(file.read(found.clear(), 8)).isEqualTo(-1);
            assertThat(file.failure().orElseThrow()).hasMessage("no room");
        }
        assertThat(path).hasContent("aBcdef");
    }

    private static ByteBuffer text(String text) {
        return StandardCharsets.US_ASCII.encode(text);
    }

    /** Refuses the second write and no other. */
    private static final class RefusingOnce extends FileBaseDefault {
        private final FileChannel real;
        private int writes;

        RefusingOnce(Path path) throws IOException {
            real = new UninterruptibleFile(path);
        }

        @Override
        public synchronized int write(ByteBuffer source, long position) throws IOException {
            if (++writes == 2) {
                throw new IOException("no room");
            }
            return real.write(source, position);
        }

        @Override
        public synchronized int read(ByteBuffer target, long position) throws IOException {
            return real.read(target, position);
        }

        @Override
        public long size() throws IOException {
            return real.size();
        }

        @Override
        protected void implTruncate(long size) throws IOException {
            real.truncate(size);
        }

        @Override
        protected void implCloseChannel() throws IOException {
            real.close();
        }
    }
}
