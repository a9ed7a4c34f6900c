package dev.logwright.cli.lab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Labs with a real supervisor and a real broker. Each test tells a whole story, because each start costs two JVMs. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LabProcessesTest extends LabFixture {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    @Test
    void aDetachedLabServesSuffersFaultsAndGoesDown() throws Exception {
        Process up = launch("up", "--detach", "--port", port);
        // This reads to the end, so it returns only if no process of the lab has kept the command's output open.
        assertThat(new String(up.getInputStream().readAllBytes(), UTF_8)).contains("127.0.0.1:" + port);
        assertThat(up.waitFor()).isZero();
        connect();

        List<ProcessHandle> first = processes();
        assertThat(status()).isEqualTo(new ObjectMapper().readTree("""
                {"bootstrap": "127.0.0.1:PORT", "zookeeper": null, "dashboard": null, "controller": 1,
                 "pids": [SUPERVISOR, BROKER], "brokers": [{"id": 1, "port": PORT, "pid": BROKER, "state": "running"}]}
                """.replace("PORT", port)
                        .replace("SUPERVISOR", Long.toString(first.get(0).pid()))
                        .replace("BROKER", Long.toString(first.get(1).pid()))));
        assertThat(fails("up", "--detach")).contains("already running");
        assertThat(fails("kill", "2")).contains("no broker 2");
        onlyTheOwnerCanControlIt();

        succeeds("kill", "1");
        assertThat(first.get(1).isAlive()).isFalse();
        assertThat(brokerState()).isEqualTo("killed");
        assertThat(status().get("controller").isNull()).isTrue();
        assertThatThrownBy(this::connect).isInstanceOf(ConnectException.class);

        succeeds("start", "1");
        connect();
        assertThat(succeeds("start", "1")).contains("already running");
        assertThat(succeeds("stop", "1")).isEqualToIgnoringNewLines("Stopped broker 1.");
        assertThat(brokerState()).isEqualTo("stopped");

        succeeds("start", "1");
        List<ProcessHandle> last = processes();
        succeeds("down");
        assertThat(last).hasSize(2).allMatch(LabProcessesTest::isGone);
    }

    @Test
    void aKilledSupervisorLeavesNothingBehindAndTheLabResumes() throws Exception {
        succeeds("up", "--detach", "--port", port, "--set", "num.partitions=3", "--set", "log.segment.bytes=5000");
        List<ProcessHandle> first = processes();

        first.get(0).destroyForcibly();
        await().atMost(PATIENCE).until(() -> first.stream().allMatch(LabProcessesTest::isGone));
        assertThat(fails("status")).contains("no lab is running");

        Result again = lab("up", "--detach", "--listen", "127.0.0.1", "--set", "log.segment.bytes=");
        assertThat(again.out()).contains(":" + port, "num.partitions=3").doesNotContain("log.segment.bytes");
        assertThat(again.err()).contains("no authentication");

        List<ProcessHandle> second = processes();
        succeeds("reset");
        assertThat(second).allMatch(LabProcessesTest::isGone);
        assertThat(dir).isEmptyDirectory();
    }

    @Test
    void aLabInTheForegroundReportsACrashAndEndsWithItsCommand() throws Exception {
        Process up = launch("up", "--port", port);
        try {
            BufferedReader output = up.inputReader(UTF_8);
            assertThat(output.lines().anyMatch(line -> line.contains("Ctrl-C"))).isTrue();

            processes().get(1).destroyForcibly();
            assertThat(output.readLine()).startsWith("Broker 1 has crashed");
            assertThat(brokerState()).isEqualTo("crashed");

            succeeds("start", "1");
            List<ProcessHandle> all = processes();
            up.destroyForcibly();
            await().atMost(PATIENCE).until(() -> all.stream().allMatch(LabProcessesTest::isGone));
        } finally {
            up.destroyForcibly();
        }
    }

    @Test
    void aPortInUseIsNamedAndNotRemembered() throws Exception {
        try (var taken = listenOn(Integer.parseInt(port))) {
            assertThat(fails("up", "--detach", "--port", port))
                    .contains("broker 1 did not start", ":" + taken.getLocalPort(), "in use", "another --port");
        }
        assertThat(fails("status")).contains("no lab is running");
        assertThat(dir.resolve("logwright-lab.json")).content().doesNotContain(port);
    }

    private void onlyTheOwnerCanControlIt() throws IOException {
        Path file = dir.resolve("supervisor/contact.json");
        JsonNode contact = new ObjectMapper().readTree(file.toFile());
        int controlPort = contact.get("port").asInt();
        assertThat(controlPort - Integer.parseInt(port)).isBetween(1, 99);
        if (Files.getFileAttributeView(file, PosixFileAttributeView.class) != null) {
            assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        }
        for (String credentials : List.of("", "Bearer wrong")) {
            var http = (HttpURLConnection) URI.create("http://127.0.0.1:" + controlPort + "/brokers/1/kill")
                    .toURL()
                    .openConnection(Proxy.NO_PROXY);
            http.setRequestMethod("POST");
            http.setRequestProperty("Authorization", credentials);
            assertThat(http.getResponseCode()).isEqualTo(HttpURLConnection.HTTP_FORBIDDEN);
        }
        assertThat(brokerState()).isEqualTo("running");
    }

    private String brokerState() throws IOException {
        return status().at("/brokers/0/state").asText();
    }

    private void connect() throws IOException {
        new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(port)).close();
    }

    /** In a container, an orphan that has ended may stay listed because nothing collects it. It then has no command. */
    private static boolean isGone(ProcessHandle process) {
        return !process.isAlive() || process.info().command().isEmpty();
    }
}
