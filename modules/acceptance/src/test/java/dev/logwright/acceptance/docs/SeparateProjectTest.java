package dev.logwright.acceptance.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.acceptance.Launcher;
import dev.logwright.course.catalog.TextFiles;
import dev.logwright.embedded.EmbeddedCluster;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Maven projects outside the checkout, made of what the manual shows: the command, the dependency and the example. */
class SeparateProjectTest {
    private static final ManualPage CLIENTS = ManualPage.at("docs/manual/clients.md");
    private static final ManualPage TESTING = ManualPage.at("docs/manual/testing-your-application.md");
    private static final List<Path> LINKS = new ArrayList<>();

    private static Launcher maven;

    @TempDir
    Path project;

    @BeforeAll
    static void install(@TempDir Path repository, @TempDir Path clone) throws IOException {
        // Surefire says which repository is the user's.
        Path users = Path.of(System.getProperty("localRepository"));
        linkAllBut("dev", users, repository);
        linkAllBut("logwright", users.resolve("dev"), Files.createDirectory(repository.resolve("dev")));
        maven = Launcher.of("mvn", "-B", "-ntp", "-Dmaven.repo.local=" + repository);

        String command = TESTING.blockWith("mvn ");
        assertThat(CLIENTS.blockWith(" install")).isEqualTo(command);
        // Not in the checkout, where it would rewrite the jars that this JVM is running from.
        Launcher.of("git").run("clone", "--quiet", Launcher.ROOT.toUri(), clone).ok();
        maven.in(clone)
                .run((Object[]) command.strip().substring("mvn ".length()).split(" "))
                .ok();
    }

    /** JUnit would do this too, with a warning for each. */
    @AfterAll
    static void unlink() throws IOException {
        for (Path link : LINKS) {
            Files.delete(link);
        }
    }

    @Test
    void aProgramNeedsOnlyTheClientLibrary() {
        writePom(CLIENTS);
        TextFiles.write(project.resolve("src/main/java/Orders.java"), CLIENTS.blockWith("class Orders"));
        maven.in(project)
                .run("compile", "dependency:build-classpath", "-DincludeScope=runtime", "-Dmdep.outputFile=jars")
                .ok();
        String classPath = "target/classes" + File.pathSeparator + TextFiles.read(project.resolve("jars"));

        try (var cluster = EmbeddedCluster.start(1)) {
            var result = Launcher.of(Path.of(System.getProperty("java.home"), "bin/java"))
                    .in(project)
                    .run("-cp", classPath, "Orders", cluster.bootstrapServers());

            assertThat(result.ok().out()).isEqualTo(CLIENTS.blockWith("sent orders-"));
        }
    }

    @Test
    void aTestGetsAClusterFromTheExtension() {
        writePom(TESTING);
        TextFiles.write(project.resolve("src/test/java/OrdersTest.java"), TESTING.blockWith("class OrdersTest"));

        assertThat(maven.in(project).run("test").ok().out())
                .contains("Tests run: 1, Failures: 0, Errors: 0, Skipped: 0");
    }

    /** Shares what the user has downloaded, while what is installed stays out of the user's repository. */
    private static void linkAllBut(String name, Path from, Path to) throws IOException {
        for (Path group : TextFiles.in(from)) {
            if (!group.endsWith(name)) {
                LINKS.add(Files.createSymbolicLink(to.resolve(group.getFileName()), group));
            }
        }
    }

    private void writePom(ManualPage page) {
        String pom = TextFiles.read(Path.of("src/test/resources/application/pom.xml"));
        TextFiles.write(
                project.resolve("pom.xml"),
                pom.replace("<!-- the manual's dependencies -->", page.blockWith("<dependency>")));
    }
}
