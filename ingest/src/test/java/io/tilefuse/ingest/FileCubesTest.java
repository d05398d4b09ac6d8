package io.tilefuse.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.CubeOptions;
import io.tilefuse.api.FileAccess;
import io.tilefuse.api.MosaicOptions;
import io.tilefuse.api.RasqlException;
import io.tilefuse.formats.files.FileLocation;
import io.tilefuse.formats.files.FileStamp;
import io.tilefuse.formats.files.KeyStore;
import io.tilefuse.formats.files.OpenBytes;
import io.tilefuse.formats.listing.FileList;
import io.tilefuse.ingest.cube.FileCube;
import io.tilefuse.ingest.cube.OpenFiles;
import io.tilefuse.ingest.join.JoinedFiles;
import io.tilefuse.ingest.join.ListedFiles;
import io.tilefuse.ingest.join.TargetGrid;
import io.tilefuse.ingest.join.WorkerThreads;
import io.tilefuse.model.array.ReadPlan;
import io.tilefuse.model.array.ReadPlan.ReadManner;
import io.tilefuse.model.array.ReadPlan.ReadPass;
import io.tilefuse.model.array.TileSpill;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.array.Tiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A cube of small tables, each of which is parsed whole whenever it is opened. */
class FileCubesTest {
    private static final int STEPS = 2 * OpenFiles.MOST_KEPT;

    @TempDir
    Path folder;

    private final OpenFiles files = new OpenFiles();
    private final List<String> opened = new ArrayList<>();
    private int open;
    private int mostOpen;

    @AfterEach
    void close() {
        files.close();
        assertThat(open).isZero();
    }

    private FileCube cube() throws IOException {
        for (int step = 0; step < STEPS; step++) {
            Files.writeString(folder.resolve("a_" + step + ".csv"), step + ",2\n3,4\n");
            Files.writeString(folder.resolve("b_" + step + ".csv"), "5,6\n7,8\n");
        }
        CubeOptions options = new CubeOptions(
                List.of(folder.toString()), Optional.of("{band}_{step}.csv"), List.of(), false, MosaicOptions.NONE);
        List<FileList.Member> members = ListedFiles.list(options, FileAccess.any()).unpacked(List.of()).stream()
                .map(member -> new FileList.Member(member.path(), new WatchedFile(member.location())))
                .toList();
        WorkerThreads thread = new OneThread();
        FileCube cube = JoinedFiles.of(
                        new ListedFiles(options, members, List.of()), TargetGrid.NONE, Optional.empty(), thread, files)
                .cube(files);
        members.forEach(member -> files.release(member.location()));
        opened.clear();
        return cube;
    }

    @Test
    void oneBandIsReadInStripesWithEachOfItsFilesOpenedOnceAndFewAtATime() throws IOException {
        FileCube cube = cube();
        try (TileSpill spill = new TileSpill()) {
            TiledArray band = cube.parts()
                    .get(0)
                    .readBy(new ReadPlan(List.of(new ReadPass(cube.domain(), ReadManner.ONCE)), 0, spill));

            assertThat(Tiles.gather(band, cube.domain().with(1, 0, 0))
                            .channel(0)
                            .get(2 * 9))
                    .isEqualTo(9);
            assertThat(Tiles.gather(band, cube.domain().with(1, 1, 1))
                            .channel(0)
                            .get(2 * 9))
                    .isEqualTo(3);
        }
        assertThat(opened).hasSize(STEPS).doesNotHaveDuplicates().allMatch(name -> name.startsWith("a_"));
        assertThat(mostOpen).isEqualTo(OpenFiles.MOST_KEPT);
    }

    @Test
    void aReadAfterTheEndLeavesNoFileOpen() throws IOException {
        FileCube cube = cube();
        files.close();

        assertThat(Tiles.gather(cube, cube.domain().with(0, 4, 4)).channel(0).get(0))
                .isEqualTo(4);
        assertThat(opened).isNotEmpty();
        assertThat(open).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"10,20\n30,40\n", "1,", ""})
    void aFileThatIsReplacedCutOrDeletedOnceItsHeaderWasReadIsNamed(String text) throws IOException {
        FileCube cube = cube();
        Files.delete(folder.resolve("b_5.csv"));
        if (!text.isEmpty()) {
            Files.writeString(folder.resolve("b_5.csv"), text);
        }

        assertThat(Tiles.gather(cube, cube.domain().with(0, 4, 4)).channel(1).get(0))
                .isEqualTo(5);
        assertThatThrownBy(() -> Tiles.gather(cube, cube.domain()))
                .isInstanceOf(RasqlException.class)
                .hasMessageContaining("b_5.csv");
    }

    private static final class OneThread implements WorkerThreads {
        @Override
        public int count() {
            return 1;
        }

        @Override
        public long memory() {
            return 1 << 20;
        }

        @Override
        public void forEach(int tasks, IntConsumer task) {
            IntStream.range(0, tasks).forEach(task);
        }

        @Override
        public void reserve(double bytes, double work) {}

        @Override
        public void advance(long work) {}
    }

    /** A real file that tells when it is opened and closed. */
    private final class WatchedFile implements FileLocation {
        private final FileLocation file;

        WatchedFile(FileLocation file) {
            this.file = file;
        }

        @Override
        public OpenBytes open() {
            OpenBytes bytes = file.open();
            opened.add(name());
            mostOpen = Math.max(mostOpen, ++open);
            return new OpenBytes(bytes.bytes(), () -> {
                open--;
                bytes.close();
            });
        }

        @Override
        public String name() {
            return file.name();
        }

        @Override
        public String path() {
            return file.path();
        }

        @Override
        public Optional<String> address() {
            return file.address();
        }

        @Override
        public FileStamp ownStamp() {
            return file.ownStamp();
        }

        @Override
        public List<FileLocation> sidecars() {
            return file.sidecars();
        }

        @Override
        public boolean isFolder() {
            return file.isFolder();
        }

        @Override
        public Optional<KeyStore> asFolder() {
            return file.asFolder();
        }

        @Override
        public String toString() {
            return file.toString();
        }
    }
}
