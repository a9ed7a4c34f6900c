package dev.logwright.examples.connect;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.logwright.embedded.EmbeddedCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FollowLogTest {
    @TempDir
    Path folder;

    @Test
    void theCopyFollowsTheLogThroughTheLossOfABrokerAndARestartOfTheWorker() throws Exception {
        try (var cluster = EmbeddedCluster.start(3)) {
            cluster.createTopic("app-log", 1);

            var worker = FollowLog.start(cluster.bootstrapServers(), folder);
            try {
                appendAndAwaitTheCopy("first");
                cluster.kill(cluster.leader("app-log", 0));
                appendAndAwaitTheCopy("after the kill");
            } finally {
                worker.stop();
            }

            var successor = FollowLog.start(cluster.bootstrapServers(), folder);
            try {
                appendAndAwaitTheCopy("after the restart");
            } finally {
                successor.stop();
            }
        }
    }

    /** The lines are ASCII, because Kafka's connector saves its place in characters and then skips that many bytes. */
    private void appendAndAwaitTheCopy(String text) throws IOException {
        Path log = folder.resolve("app.log");
        Files.write(
                log, IntStream.range(0, 100).mapToObj(i -> text + ", line " + i).toList(), CREATE, APPEND);
        List<String> lines = Files.readAllLines(log);
        await().atMost(Duration.ofMinutes(1))
                .ignoreExceptionsInstanceOf(IOException.class)
                .untilAsserted(() -> assertThat(Files.readAllLines(folder.resolve("copy.log")))
                        .isEqualTo(lines));
    }
}
