package io.tilefuse.cli;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.tilefuse.api.support.Internal;
import io.tilefuse.api.support.PublicApi;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules between modules and packages. They are checked here because the command is the one module that sees all others. */
class ArchitectureTest {
    private static final String TESTS = ArchitectureTest.class
            .getProtectionDomain()
            .getCodeSource()
            .getLocation()
            .getPath();
    static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(location -> !location.contains(TESTS))
            .importPackages("io.tilefuse");

    /** As in {@code cli/src/main/java}. */
    private static final int SOURCE_ROOT_DEPTH = 4;

    private static final DescribedPredicate<JavaClass> OURS = resideInAPackage("io.tilefuse..");

    @ParameterizedTest
    @CsvSource(textBlock = """
            api,       api
            protocol,  api
            model,     api
            geometry,  model
            grammar,   model
            storage,   model
            remote,    model
            formats,   model geometry remote
            ingest,    model geometry formats
            optimizer, model
            binder,    model geometry grammar optimizer
            jit,       model
            engine,    model geometry grammar storage formats ingest binder jit
            views,     model geometry grammar formats binder jit engine
            ogc,       model geometry grammar storage formats binder engine views
            server,    model protocol storage engine views ogc
            client,    protocol
            jdbc,      protocol storage client engine
            cli,       model protocol storage ingest engine server client
            """)
    void aModuleUsesOnlyThoseBelowIt(String module, String used) {
        noClasses()
                .that(inModules(module))
                .should()
                .dependOnClassesThat(OURS.and(not(inModules("api " + module + " " + used))))
                .check(CLASSES);
    }

    @Test
    void modulesFormNoCycle() {
        slices().matching("io.tilefuse.(*)..").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("io.tilefuse.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void noPackageLiesInTwoModules() throws IOException {
        Map<String, Set<String>> modules = sources().stream()
                .collect(groupingBy(
                        file -> file.subpath(SOURCE_ROOT_DEPTH, file.getNameCount() - 1)
                                .toString(),
                        mapping(file -> file.getName(0).toString(), toSet())));
        assertThat(modules).containsKey("io/tilefuse/spark");
        assertThat(modules.entrySet())
                .filteredOn(each -> each.getValue().size() > 1)
                .isEmpty();
    }

    /** Tests count too, so that a name finds one file. */
    @Test
    void noClassNameStandsTwice() throws IOException {
        Map<String, List<Path>> files = sources().stream()
                .filter(file -> !file.endsWith("package-info.java"))
                .collect(groupingBy(file -> file.getFileName().toString().toLowerCase(Locale.ROOT)));
        assertThat(files).containsKey("architecturetest.java");
        assertThat(files.values()).filteredOn(same -> same.size() > 1).isEmpty();
    }

    /** HotSpot ignores a directive that matches nothing, so a renamed class would silently lose its compiler. */
    @Test
    void theServersCompilerDirectivesNameClassesThatExist() throws IOException {
        List<String> patterns = Pattern.compile("\"(io/tilefuse/[^.]*)\\.")
                .matcher(Files.readString(Path.of("../config/server-jit.json")))
                .results()
                .map(found -> found.group(1).replace("/", "\\.").replace("*", ".*"))
                .toList();
        assertThat(patterns).isNotEmpty();
        assertThat(patterns)
                .filteredOn(pattern ->
                        CLASSES.stream().noneMatch(type -> type.getName().matches(pattern)))
                .isEmpty();
    }

    /** The Java files of all modules, also of those that the command does not use, from the project's folder. */
    private static List<Path> sources() throws IOException {
        Path project = Path.of("").toAbsolutePath().getParent();
        List<Path> sources = new ArrayList<>();
        try (DirectoryStream<Path> modules =
                Files.newDirectoryStream(project, each -> Files.exists(each.resolve("src")))) {
            for (Path module : modules) {
                try (Stream<Path> files = Files.walk(module.resolve("src"))) {
                    files.filter(file -> file.toString().endsWith(".java"))
                            .map(project::relativize)
                            .forEach(sources::add);
                }
            }
        }
        return sources;
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            grammar ogc, org.antlr..
            jit,     org.objectweb.asm.. org.codehaus.janino.. org.codehaus.commons.. jdk.incubator..
            storage, org.h2.. org.postgresql..
            formats, org.sqlite..
            storage jdbc formats, java.sql.. javax.sql..
            server,  io.javalin.. org.eclipse.jetty.. jakarta.servlet..
            client,  org.apache.james..
            cli,     picocli.. org.jline.. java.net.http..
            """)
    void aLibraryStaysInItsModule(String module, String packages) {
        noClasses()
                .that(not(inModules(module)))
                .should()
                .dependOnClassesThat(resideInAnyPackage(packages.split(" ")))
                .check(CLASSES);
    }

    /** So they stay thin: what they can do is in the engine, where a program that embeds it finds it too. */
    @Test
    void theServerAndTheCommandUseOnlyMarkedTypes() {
        DescribedPredicate<JavaClass> marked = DescribedPredicate.describe("marked", ArchitectureTest::isMarked);
        noClasses()
                .that(inModules("server cli"))
                .should()
                .dependOnClassesThat(
                        OURS.and(not(inModules("server cli protocol views"))).and(not(marked)))
                .check(CLASSES);
    }

    private static boolean isMarked(JavaClass type) {
        JavaClass element = type.getBaseComponentType();
        return element.isAnnotatedWith(PublicApi.class)
                || element.isAnnotatedWith(Internal.class)
                || element.getEnclosingClass()
                        .filter(ArchitectureTest::isMarked)
                        .isPresent();
    }

    private static DescribedPredicate<JavaClass> inModules(String names) {
        return resideInAnyPackage(Stream.of(names.split(" "))
                .map(name -> "io.tilefuse." + name + "..")
                .toArray(String[]::new));
    }
}
