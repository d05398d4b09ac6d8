package io.tilefuse.model.plan;

import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tree.Groups;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** Says that a stage visits only those points of its space at which one axis is the group of another. */
public record Grouping(Groups groups, int groupAxis, int memberAxis) implements Serializable {
    /** The box without the members before the first and past the last of its groups. */
    Domain narrowed(Domain box) {
        Interval members = groups.span(box.interval(groupAxis)).orElse(new Interval(0, 0));
        return box.with(memberAxis, members.lo(), members.hi());
    }

    /** The points of a box that are visited, as one box for each run of members. */
    public List<Domain> visited(Domain box) {
        List<Domain> boxes = new ArrayList<>();
        groups.forEachRun(
                box.interval(memberAxis),
                box.interval(groupAxis),
                (group, lo, hi) -> boxes.add(box.with(groupAxis, group, group).with(memberAxis, lo, hi)));
        return boxes;
    }
}
