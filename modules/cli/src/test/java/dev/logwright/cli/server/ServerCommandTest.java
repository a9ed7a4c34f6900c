package dev.logwright.cli.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.cli.Logwright;
import dev.logwright.lab.process.Classes;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Each server is a process of its own, since the command takes over its JVM's log and shutdown. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ServerCommandTest {
    @TempDir
    Path dir;

    private final List<Process> started = new ArrayList<>();

    @AfterEach
    void killWhatIsLeft() {
        started.forEach(process -> process.destroyForcibly().onExit().join());
    }

    @Test
    void aTutorialsFileStartsABrokerThatKeepsItsDirectoryToItself() throws Exception {
        Files.writeString(dir.resolve("server.properties"), """
                broker.id=0
                listeners=PLAINTEXT://127.0.0.1:0
                log.dirs=my data
                num.io.threads=8
                num.partition=3
                """);
        Process server = server("server.properties", "--override", "broker.id=7");

        String ready = server.inputReader(UTF_8).readLine();
        assertThat(ready).matches("Broker 7 is ready on 127.0.0.1:\\d+, with its data in .*my data");
        new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(ready.split("[:,]", -1)[1])).close();
        assertThat(failure("server.properties")).contains("my data");

        // Where there are signals this is SIGTERM, and unlike Process.destroy it leaves the streams open.
        server.toHandle().destroy();
        String log = errors(server);
        assertThat(server.inputReader(UTF_8).readLine()).as("one line only").isNull();
        assertThat(log)
                .containsPattern("warning: .*num.partition.*num.partitions")
                .containsPattern("Ignored.*num.io.threads")
                .containsPattern("(?m)^\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d\\.\\d{3} INFO");
        if (server.supportsNormalTermination()) {
            assertThat(log).contains("Shut down cleanly");
        }
    }

    @Test
    void everyBadValueIsNamedAtOnce() throws Exception {
        Files.writeString(dir.resolve("bad.properties"), "broker.id=one\nnum.partitions=0\n");

        assertThat(failure("bad.properties").lines())
                .satisfiesExactly(
                        line -> assertThat(line).contains("cannot start from bad.properties"),
                        line -> assertThat(line).contains("broker.id", "one"),
                        line -> assertThat(line).contains("num.partitions", "0"));
    }

    @Test
    void aFileThatCannotBeReadTakesOneSentence() throws Exception {
        assertThat(failure("nowhere.properties")).hasLineCount(1).contains("nowhere.properties: no such file");
        assertThat(failure(".")).hasLineCount(1).contains("is a folder");
    }

    private Process server(String... words) throws IOException {
        List<String> arguments =
                Stream.concat(Stream.of("server"), Stream.of(words)).toList();
        List<String> command =
                Classes.INHERITED.command(List.of("-XX:TieredStopAtLevel=1"), Logwright.class, arguments);
        Process process = new ProcessBuilder(command).directory(dir.toFile()).start();
        started.add(process);
        return process;
    }

    private String failure(String file) throws IOException, InterruptedException {
        Process process = server(file);
        String errors = errors(process);
        assertThat(process.waitFor()).as(errors).isEqualTo(1);
        return errors.replaceAll("(?m)^Picked up .*\\R", "");
    }

    private static String errors(Process process) throws IOException {
        return new String(process.getErrorStream().readAllBytes(), UTF_8);
    }
}
