package io.tilefuse.engine.explain;

import io.tilefuse.api.support.Internal;
import java.util.List;

/**
 * What {@code explain} says, for a program to draw.
 *
 * @param totals empty unless the query ran
 */
@Internal
public record PlanOutline(List<Part> parts, List<String> totals) {
    /** The plan of one result or condition. Its stages are in the order in which they run. */
    public record Part(String title, List<Node> stages) {}

    /**
     * One stage.
     *
     * @param inputs the places, in the part's list, of the stages that it reads
     * @param source of its kernel, or empty if it has none
     * @param milliseconds that it ran over all threads, or 0 if it did not
     */
    public record Node(
            String name,
            String space,
            List<Integer> inputs,
            List<String> details,
            String source,
            double milliseconds) {}
}
