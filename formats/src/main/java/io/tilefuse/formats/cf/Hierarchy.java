package io.tilefuse.formats.cf;

import io.tilefuse.model.axes.Attribute;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The variables of a file by their paths, and how they refer to each other across groups. */
final class Hierarchy {
    /** The attributes by which a variable names others that only describe it. */
    private static final List<String> LINKS = List.of("coordinates", "bounds", "climatology", "grid_mapping");

    private final Map<String, Group> groups = new HashMap<>();
    private final Map<String, Variable> variables = new LinkedHashMap<>();

    Hierarchy(List<Group> all) {
        for (Group group : all) {
            groups.put(group.path(), group);
            group.variables().forEach(variable -> variables.put(join(group.path(), variable.name()), variable));
        }
    }

    Optional<Variable> at(String path) {
        return Optional.ofNullable(variables.get(path));
    }

    Collection<Variable> all() {
        return variables.values();
    }

    /** The paths of the arrays that describe no other. A file that holds nothing but coordinates offers those. */
    List<String> data() {
        Set<Variable> describing = Collections.newSetFromMap(new IdentityHashMap<>());
        variables.forEach((path, variable) -> {
            LINKS.forEach(link -> describing.addAll(linked(path, link)));
            if (variable.dimensions().equals(List.of(variable.name()))) {
                describing.add(variable);
            }
        });
        List<String> arrays =
                pathsOf(variable -> !variable.isText() && !variable.dimensions().isEmpty());
        List<String> data = arrays.stream()
                .filter(path -> !describing.contains(variables.get(path)))
                .toList();
        return data.isEmpty() ? arrays : data;
    }

    /** In the long form of {@code grid_mapping}, a mapping's name ends in a colon. */
    List<Variable> linked(String path, String attribute) {
        return Attributes.of(Objects.requireNonNull(variables.get(path))).words(attribute).stream()
                .flatMap(word -> near(path, word.replaceFirst(":$", "")).stream())
                .toList();
    }

    /** Looks for a name from the root if it starts with a slash, and otherwise in the path's group and those around it. */
    Optional<Variable> near(String path, String name) {
        if (name.startsWith("/")) {
            return Optional.ofNullable(variables.get(name.substring(1)));
        }
        String relative = name.replaceFirst("^(\\.\\./)++", "");
        for (String scope = parent(path); ; scope = parent(scope)) {
            Variable found = variables.get(join(scope, relative));
            if (found != null || scope.isEmpty()) {
                return Optional.ofNullable(found);
            }
        }
    }

    /** The attributes of the groups around a path, of which the nearest win. */
    Map<String, Attribute> inherited(String path) {
        String parent = parent(path);
        Map<String, Attribute> attributes = parent.isEmpty() ? new LinkedHashMap<>() : inherited(parent);
        Group group = groups.get(parent);
        if (group != null) {
            attributes.putAll(new Attributes(group.attributes()).descriptive());
        }
        return attributes;
    }

    private List<String> pathsOf(Predicate<Variable> wanted) {
        return variables.entrySet().stream()
                .filter(entry -> wanted.test(entry.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }

    private static String parent(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }

    private static String join(String group, String name) {
        return group.isEmpty() ? name : group + "/" + name;
    }
}
