package io.tilefuse.cli;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.tilefuse.api.support.Internal;
import io.tilefuse.api.support.PublicApi;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules between modules. They are checked here because the command is the one module that sees all others. */
class ArchitectureTest {
    private static final String TESTS = ArchitectureTest.class
            .getProtectionDomain()
            .getCodeSource()
            .getLocation()
            .getPath();
    static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(location -> !location.contains(TESTS))
            .importPackages("io.tilefuse");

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
            views,     model geometry grammar formats binder engine
            server,    model protocol storage engine views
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

    @ParameterizedTest
    @CsvSource(textBlock = """
            grammar, org.antlr..
            jit,     org.objectweb.asm.. org.codehaus.janino.. org.codehaus.commons.. jdk.incubator..
            storage, org.h2.. org.postgresql..
            storage jdbc, java.sql.. javax.sql..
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
