package io.tilefuse.model.tile;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.type.Atom;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ShuffleTest {
    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "BOOL")
    void planesJoinIntoTheValuesThatTheyWereSplitFrom(Atom type) {
        Random random = new Random(type.bytes());
        for (int count : new int[] {0, 1, 7, 8, 9, 1003}) {
            byte[] values = new byte[count * type.bytes()];
            random.nextBytes(values);
            byte[] planes = Shuffle.split(values, values.length, type.bytes(), new byte[values.length]);

            Channel joined = Channel.allocate(type, 3 + count);
            Shuffle.join(planes, count, joined, 3);

            ByteBuffer back = ByteBuffer.allocate(values.length).order(ByteOrder.LITTLE_ENDIAN);
            joined.writeTo(back, 3, count);
            assertThat(back.array()).as("%d values", count).isEqualTo(values);
        }
    }
}
