package dev.logwright.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.course.catalog.TextFiles;
import dev.logwright.course.check.Workspace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The shell launcher in a checkout of its own, with a stand-in for Maven that counts its calls. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
    private record Run(int status, String out, String err) {}

    private Path folder;
    private Path root;
    private Path source;

    @BeforeEach
    void createCheckout(@TempDir Path temporary) throws IOException {
        folder = temporary;
        root = folder.resolve("my checkout");
        source = root.resolve("modules/one/src/main/One.java");
        for (String file :
                List.of("logwright", "modules/cli/src/launcher/Build.java", "modules/cli/pom.xml", "pom.xml")) {
            TextFiles.write(root.resolve(file), TextFiles.read(Path.of("../..", file)));
        }
        TextFiles.write(source, "first");
        TextFiles.write(root.resolve("modules/examples/streams/pom.xml"), "");
        TextFiles.write(root.resolve("modules/examples/streams/src/main/Job.java"), "");
        TextFiles.write(folder.resolve("bin/mvn"), """
                #!/bin/sh
                echo called >> ../calls
                echo "Maven's noise"
                ! grep -q broken modules/one/src/main/One.java &&
                    mkdir -p modules/cli/target/launcher/lib && cp ../all.jar modules/cli/target/launcher/lib
                """);
        assertThat(folder.resolve("bin/mvn").toFile().setExecutable(true)).isTrue();
        var manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes()
                .put(
                        Attributes.Name.CLASS_PATH,
                        Workspace.jvmClassPath().stream()
                                .map(entry -> entry.toUri().toString())
                                .collect(Collectors.joining(" ")));
        new JarOutputStream(Files.newOutputStream(folder.resolve("all.jar")), manifest).close();
    }

    @Test
    void itBuildsOnceForEachReferenceAndLeavesTheLastBuildAlone() throws Exception {
        Process rival = start(Map.of(), "--help");
        Run first = finish(start(Map.of(), "--help"));
        assertThat(finish(rival).status()).isZero();
        assertThat(first.out()).startsWith("Usage: logwright");
        assertThat(first.err()).doesNotContain("noise");
        assertThat(folder.resolve("calls")).content().hasLineCount(1);

        assertThat(finish(start(Map.of("LC_ALL", "C"), "--help")).err()).isEmpty();

        TextFiles.write(source, "broken");
        Run broken = finish(start(Map.of(), "--help"));
        assertThat(broken.status()).isOne();
        assertThat(broken.err()).contains("Maven's noise", "the build failed");

        TextFiles.write(source, "second");
        assertThat(finish(start(Map.of(), "--help")).err()).contains("Building");
        assertThat(TextFiles.under(root.resolve(".logwright/builds"), ".jar")).hasSize(2);
    }

    @Test
    void aMissingJdkIsExplained() throws Exception {
        Run run = finish(start(Map.of("JAVA_HOME", folder.toString())));
        assertThat(run.status()).isOne();
        assertThat(run.err()).contains("JAVA_HOME is " + folder);
    }

    private Process start(Map<String, String> environment, String... arguments) throws IOException {
        var builder =
                new ProcessBuilder(Stream.concat(Stream.of("sh", "../my checkout/logwright"), Stream.of(arguments))
                        .toList());
        builder.environment().remove("JAVA_TOOL_OPTIONS");
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("PATH", folder.resolve("bin") + File.pathSeparator + System.getenv("PATH"));
        builder.environment().putAll(environment);
        return builder.directory(folder.resolve("bin").toFile()).start();
    }

    private static Run finish(Process process) throws Exception {
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
        return new Run(process.waitFor(), out, err);
    }
}
