package dev.logwright.course;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/** The testkit's guards, on classes laid out and run as Maven or an IDE would. */
class MavenGuardsTest extends FixtureTest {
    @Test
    void aDeletedStarterFailsItsExamplesItsPropertiesAndTheCapstoneOnly() throws Exception {
        fixture.solve("doubler");
        Files.delete(fixture.exercise("tally").starter());
        Run run = runAsMaven(Map.of(), "TallyTest", "DoublerTest", "SumsCapstoneTest");
        assertThat(run.output().lines().filter(line -> line.endsWith("logwright reset tally")))
                .hasSize(3);
        assertThat(run.output()).contains("1 passed");
    }

    @Test
    void anEndlessLoopEndsTheRunAndSaysWhere() throws Exception {
        fixture.solve("tally", "int total = 0;", "int total = 0; while (total == 0) { total *= 2; }");
        Run run = runAsMaven(Map.of("LOGWRIGHT_TIMEOUT", "1"), "TallyTest");
        assertThat(run.status()).isOne();
        assertThat(run.output()).contains("Stuck: ", "Tally.total(Tally.java:16)");
    }

    private Run runAsMaven(Map<String, String> environment, String... tests) throws Exception {
        Path chapter = fixture.chapter().folder();
        Path classes = Files.createDirectories(chapter.resolve("target/test-classes"));
        boolean deleted = !Files.exists(fixture.exercise("tally").starter());
        // The tests need some Tally to compile against, as they would have under Maven.
        FixtureCourse.compile(classes, chapter.resolve("src/test"), fixture.root.resolve("modules/01-sums/src/main"));
        Files.delete(classes.resolve("dev/sums/Tally.class"));
        if (!deleted) {
            FixtureCourse.compile(classes, chapter.resolve("src/main"));
        }
        return java(
                Stream.concat(Stream.of(classes), fixture.workspace.classPath().stream())
                        .toList(),
                Stream.concat(Stream.of(Surefire.class.getName()), Stream.of(tests))
                        .toList(),
                environment);
    }

    static final class Surefire {
        public static void main(String[] tests) {
            var request = LauncherDiscoveryRequestBuilder.request();
            Stream.of(tests).forEach(test -> request.selectors(DiscoverySelectors.selectClass("dev.sums." + test)));
            var listener = new SummaryGeneratingListener();
            LauncherFactory.create().execute(request.build(), listener);
            listener.getSummary().getFailures().forEach(failure -> System.out.println(failure.getException()));
            System.out.println(listener.getSummary().getTestsSucceededCount() + " passed");
        }

        private Surefire() {}
    }
}
