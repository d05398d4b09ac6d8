package io.tilefuse.formats.cells;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RecentValuesTest {
    @Test
    void aCountDropsTheValueThatWasAskedForLongestAgo() {
        RecentValues<String, String> recent = RecentValues.atMost(2);
        for (String key : new String[] {"a", "b", "a", "c"}) {
            recent.get(key, () -> "first");
        }
        assertThat(recent.get("a", () -> "again")).isEqualTo("first");
        assertThat(recent.get("b", () -> "again")).isEqualTo("again");
    }

    @Test
    void keepsTheLastValueHoweverLargeAndDropsOlderOnesForIt() {
        RecentValues<String, String> recent = new RecentValues<>(
                value -> value.equals("huge") ? Runtime.getRuntime().maxMemory() : 1);
        recent.get("a", () -> "first");
        recent.get("b", () -> "second");
        assertThat(recent.get("a", () -> "again")).isEqualTo("first");

        recent.get("c", () -> "huge");
        assertThat(recent.get("c", () -> "again")).isEqualTo("huge");
        assertThat(recent.get("a", () -> "again")).isEqualTo("again");
    }
}
