package io.tilefuse.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.StorageException;
import io.tilefuse.api.type.Atom;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Layout;
import io.tilefuse.storage.contract.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Folders that were cut, badly copied, or left by format 1 with half a commit. */
class DamagedFolderTest extends StoreFixture {
    private static final CellSamples.Content NOISE = (point, channel) -> (long) new Random(point.hashCode()).nextInt();

    @TempDir
    Path elsewhere;

    private Path data() {
        return folder.resolve("tilefuse.mv.db");
    }

    private Path checkpoint() {
        return folder.resolve("tilefuse.checkpoint");
    }

    private void add(String collection) {
        commit(change -> {
            change.createCollection(collection, "LongSet1");
            CellSamples.write(change.insert(collection, Atom.LONG, Domain.parse("[0:9999]"), Layout.DEFAULT), NOISE);
        });
    }

    private List<String> problems() {
        return store.check(() -> {}).problems();
    }

    private void assertRefusedUntilSalvaged(String... left) throws IOException {
        byte[] before = Files.readAllBytes(data());
        assertThatThrownBy(this::open)
                .isInstanceOf(StorageException.class)
                .hasMessageContainingAll("the last write that was acknowledged", "rasql salvage");
        assertThat(data()).hasBinaryContent(before);

        Store.salvage(folder, Duration.ZERO);
        open();
        assertThat(read(Snapshot::collectionNames)).containsExactly(left);
        assertThat(problems()).isEmpty();
    }

    @Test
    void aFileThatHasLostItsEndDoesNotOpenAsAnEarlierVersion() throws IOException {
        add("a");
        int length = (int) Files.size(data());
        add("b");
        close();
        Files.write(data(), Arrays.copyOf(Files.readAllBytes(data()), length));
        assertRefusedUntilSalvaged("a");
    }

    @Test
    void norDoesAFileThatWasCopiedTooEarly() throws IOException {
        add("a");
        byte[] early = Files.readAllBytes(data());
        add("b");
        close();
        Files.write(data(), early);
        assertRefusedUntilSalvaged("a");
    }

    @Test
    void anOldCheckpointDoesNotHideLaterWrites() throws IOException {
        add("a");
        byte[] early = Files.readAllBytes(checkpoint());
        add("b");
        close();
        Files.write(checkpoint(), early);
        assertRefusedUntilSalvaged("a", "b");
    }

    @Test
    void aLostCheckpointLosesNothing() throws IOException {
        add("a");
        add("b");
        close();
        Files.delete(checkpoint());
        Files.delete(folder.resolve("tilefuse.format"));
        assertRefusedUntilSalvaged("a", "b");
    }

    @Test
    void eitherSlotOfTheCheckpointIsEnough() throws IOException {
        add("a");
        close();
        byte[] whole = Files.readAllBytes(checkpoint());
        for (int position : new int[] {5, whole.length / 2 + 5}) {
            byte[] damaged = whole.clone();
            damaged[position] ^= 1;
            Files.write(checkpoint(), damaged);
            reopen();
            assertThat(read(Snapshot::collectionNames)).containsExactly("a");
            close();
        }
    }

    @Test
    void readingChangesNoFile() throws IOException {
        add("c");
        store.collectGarbage();
        close();
        byte[] before = Files.readAllBytes(data());
        open();
        assertThat(CellSamples.read(array())).hasSize(10000);
        close();
        assertThat(data()).hasBinaryContent(before);
    }

    @Test
    void aCompactionThatCrashedBetweenItsTwoFilesIsFinished() throws IOException {
        add("old");
        close();
        try (Store copy = CellSamples.open(elsewhere, 0)) {
            CellSamples.commit(copy, change -> change.createCollection("copied", "GreySet"));
        }
        Files.move(elsewhere.resolve("tilefuse.mv.db"), data(), StandardCopyOption.REPLACE_EXISTING);
        Path finished = Files.createDirectory(folder.resolve("tilefuse.compacted"));
        Files.move(elsewhere.resolve("tilefuse.checkpoint"), finished.resolve("tilefuse.checkpoint"));
        open();
        assertThat(read(Snapshot::collectionNames)).containsExactly("copied");
        assertThat(finished).doesNotExist();
    }

    private void reopenAsFormat1() throws IOException {
        close();
        Files.writeString(folder.resolve("tilefuse.format"), "Tilefuse database, format 1\n");
        Files.delete(checkpoint());
        open();
    }

    @Test
    void aLiveRowThatIsListedAsGarbageIsFoundAndSaved() throws IOException {
        add("c");
        reopen();
        CellSamples.execute(store, "INSERT INTO garbage SELECT root_page, root_page, 1000, 0 FROM collections");
        assertThat(problems()).singleElement().asString().contains("in use, yet listed as garbage");
        CellSamples.execute(store, "UPDATE garbage SET since_version = 1");

        reopenAsFormat1();
        add("d");
        store.collectGarbage();
        assertThat(CellSamples.read(array())).hasSize(10000);
        assertThat(problems()).isEmpty();
    }

    @Test
    void anOidThatWasGivenOutTwiceIsFoundAndReplaced() throws IOException {
        add("c");
        CellSamples.execute(store, "UPDATE head SET next_oid = 513");
        reopen();
        assertThat(problems()).singleElement().asString().contains("513 is in use, yet would be given out again");
        add("d");
        assertThat(problems()).singleElement().asString().contains("two arrays have the OID 513");

        reopenAsFormat1();
        add("e");
        store.collectGarbage();
        assertThat(List.of("c", "d", "e"))
                .extracting(name ->
                        read(snapshot -> CellSamples.first(snapshot, name).oid()))
                .containsExactly(513L, 1025L, 1537L);
        assertThat(problems()).isEmpty();
    }
}
