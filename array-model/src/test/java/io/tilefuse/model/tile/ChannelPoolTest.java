package io.tilefuse.model.tile;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.type.Atom;
import org.junit.jupiter.api.Test;

class ChannelPoolTest {
    @Test
    void anArrayIsLentAgainOnlyAfterItWasTakenBack() {
        ChannelPool pool = new ChannelPool();
        Channel first = pool.take(Atom.FLOAT, 100);
        Channel second = pool.take(Atom.FLOAT, 100);
        assertThat(second.values()).isNotSameAs(first.values());

        pool.takeBack();
        assertThat(pool.take(Atom.FLOAT, 99).length()).isEqualTo(99);
        assertThat(pool.take(Atom.LONG, 100).type()).isEqualTo(Atom.LONG);
        assertThat(pool.take(Atom.FLOAT, 100).values()).isSameAs(second.values());
        assertThat(pool.take(Atom.FLOAT, 100).values()).isSameAs(first.values());
    }

    @Test
    void aLargeArrayFillsThePoolAndMakesWayForOneOfAnotherSize() {
        ChannelPool pool = new ChannelPool();
        Object large = pool.take(Atom.CHAR, 9 << 20).values();
        assertThat(pool.hasRoom()).isFalse();

        pool.takeBack();
        assertThat(pool.hasRoom()).isTrue();
        assertThat(pool.take(Atom.CHAR, 9 << 20).values() == large).isTrue();

        pool.takeBack();
        pool.take(Atom.CHAR, 1);
        assertThat(pool.take(Atom.CHAR, 9 << 20).values() == large).isFalse();
    }
}
