package io.tilefuse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaConstructor;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import io.tilefuse.api.support.Internal;
import io.tilefuse.api.support.PublicApi;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps the promise of {@link PublicApi}. The file {@code public-api.txt} has a line for all that is promised. */
class PublicApiTest {
    private static final Path PROMISED = Path.of("src/test/resources/public-api.txt");
    private static final Pattern OUR_TYPE = Pattern.compile("io\\.tilefuse(\\.[a-z]\\w*)+\\.[A-Z][\\w$]*");

    private static final List<JavaClass> PUBLISHED = ArchitectureTest.CLASSES.stream()
            .filter(PublicApiTest::isPublished)
            .sorted(Comparator.comparing(JavaClass::getName))
            .toList();

    @Test
    void noSignatureChangesUnnoticed() throws IOException {
        List<String> now = signatures();
        Path draft = Files.write(Files.createDirectories(Path.of("target")).resolve("public-api.txt"), now);
        List<String> promised = Files.readAllLines(PROMISED);

        assertThat(without(promised, now))
                .as("signatures that programs may rely on, and that are gone")
                .isEmpty();
        assertThat(without(now, promised))
                .as("new signatures: mark them @Internal, or promise them by copying cli/%s to cli/%s", draft, PROMISED)
                .isEmpty();
    }

    @Test
    void noSignatureNamesAnInternalType() {
        Set<String> names = PUBLISHED.stream().map(JavaClass::getName).collect(Collectors.toSet());

        assertThat(signatures())
                .isNotEmpty()
                .filteredOn(signature -> !OUR_TYPE.matcher(signature)
                        .results()
                        .map(MatchResult::group)
                        .allMatch(names::contains))
                .isEmpty();
    }

    @Test
    void theManualListsEachType() throws IOException {
        assertThat(Files.readString(Path.of("../docs/embedding.md")))
                .contains(PUBLISHED.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .map(type -> "`" + type.getSimpleName() + "`")
                        .toList());
    }

    private static boolean isPublished(JavaClass type) {
        return type.isAnnotatedWith(PublicApi.class)
                || (type.getModifiers().contains(JavaModifier.PUBLIC)
                        && !type.isAnnotatedWith(Internal.class)
                        && type.getEnclosingClass()
                                .filter(PublicApiTest::isPublished)
                                .isPresent());
    }

    /** A record may gain components, so its constructor is not. */
    private static boolean isPublished(JavaMember member) {
        return !(member instanceof JavaConstructor && member.getOwner().isRecord())
                && member.getModifiers().contains(JavaModifier.PUBLIC)
                && !member.isAnnotatedWith(Internal.class);
    }

    private static List<String> signatures() {
        List<String> lines = new ArrayList<>();
        for (JavaClass type : PUBLISHED) {
            lines.add(type.reflect().toGenericString());
            supertypes(type.reflect()).forEach(parent -> lines.add(type.getName() + " is a " + parent.getTypeName()));
            type.getMembers().stream()
                    .filter(PublicApiTest::isPublished)
                    .map(JavaMember::reflect)
                    .filter(member -> !member.isSynthetic()
                            && !Set.of("equals", "hashCode", "toString").contains(member.getName()))
                    .map(PublicApiTest::signature)
                    .sorted()
                    .forEach(lines::add);
        }
        // Only newer JDKs spell out "sealed".
        return lines.stream()
                .map(line -> line.replaceAll("^public |\\bsealed |java\\.(lang|util)\\.(?=[A-Z])", ""))
                .toList();
    }

    private static String signature(Member member) {
        return member instanceof Executable code ? code.toGenericString() : ((Field) member).toGenericString();
    }

    /** The nearest ones that a program can name. */
    private static Stream<Class<?>> supertypes(Class<?> type) {
        return Stream.<Class<?>>concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
                .filter(parent -> parent != Object.class)
                .flatMap(parent -> isNameable(parent) ? Stream.of(parent) : supertypes(parent));
    }

    private static List<String> without(List<String> lines, List<String> others) {
        return lines.stream().filter(line -> !others.contains(line)).toList();
    }

    private static boolean isNameable(Class<?> type) {
        return Modifier.isPublic(type.getModifiers())
                && (!type.getName().startsWith("io.tilefuse.") || isPublished(ArchitectureTest.CLASSES.get(type)));
    }
}
