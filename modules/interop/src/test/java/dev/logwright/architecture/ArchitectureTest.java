package dev.logwright.architecture;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

/** The rules that keep the modules readable in order and the broker replayable from a seed. */
class ArchitectureTest {
    /** The numbered modules, which are the broker and its clients. */
    private static final List<String> CHAPTERS = List.of(
            "runtime",
            "queue",
            "pubsub",
            "storage",
            "wire",
            "broker",
            "coordination",
            "replication",
            "groups",
            "clients",
            "semantics");

    private static final List<String> AROUND_THEM =
            List.of("server", "embedded", "simulator", "testkit", "course", "lab", "cli");

    private static final JavaClasses SOURCES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.logwright");

    @Test
    void eachModuleUsesOnlyThoseBeforeIt() {
        List<String> order = modules();
        for (int i = 0; i < order.size() - 1; i++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(packages(order.subList(i, i + 1)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(order.subList(i + 1, order.size())))
                    .check(SOURCES);
        }
    }

    @Test
    void everyClassBelongsToAModuleThatTheseRulesKnow() {
        classes().should().resideInAnyPackage(packages(modules())).check(SOURCES);
    }

    @Test
    void everyPackageIsCheckedForNull() {
        assertThat(SOURCES)
                .filteredOn(type -> !type.getPackage().isAnnotatedWith(NullMarked.class))
                .isEmpty();
    }

    @Test
    void kafkasOwnClassesAreForTestsAlone() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.kafka..", "kafka..")
                .check(SOURCES);
    }

    @Test
    void theLogicMakesNoCallThatBreaksReplay() {
        noClasses()
                .that()
                .resideInAnyPackage(packages(CHAPTERS))
                .or()
                .resideInAnyPackage("dev.logwright.server..", "dev.logwright.simulator..")
                .and()
                .resideOutsideOfPackages(
                        "dev.logwright.runtime.real..",
                        "dev.logwright.coordination.zookeeper.real..",
                        "dev.logwright.server.process..")
                .should(ReplayHazards.USE_ONE)
                .check(SOURCES);
    }

    @Test
    void theBrokerNeitherLocksNorWaits() {
        noClasses()
                .that()
                .resideInAnyPackage(packages(
                        List.of("storage", "wire", "broker", "coordination", "replication", "groups", "semantics")))
                .and()
                .resideOutsideOfPackage("dev.logwright.coordination.zookeeper.real..")
                .should(ReplayHazards.BLOCK)
                .check(SOURCES);
    }

    private static List<String> modules() {
        return List.of(CHAPTERS, AROUND_THEM).stream().flatMap(List::stream).toList();
    }

    private static String[] packages(List<String> modules) {
        return modules.stream().map(name -> "dev.logwright." + name + "..").toArray(String[]::new);
    }
}
